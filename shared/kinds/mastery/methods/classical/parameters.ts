import { type QMatrix, qMatrixOf } from "../../data/qmatrix.ts";
import { type ProfileSpace, profileSpace } from "../../model/profiles.ts";
import type { ResponseModel } from "../../model/response-model.ts";

/**
 * Where things lie in a parameter vector: one cell for each pattern of each item, holding its chance of a
 * right answer, and after the cells one share for each profile.
 */
export interface ParameterIndex extends QMatrix {
  readonly space: ProfileSpace;
  readonly profileCount: number;
  readonly cellCount: number;
  /** Each item's first cell, and at the end `cellCount`. */
  readonly firstCells: readonly number[];
  /** Per item, its pattern under each profile. */
  readonly patterns: readonly Uint16Array[];
}

export function indexParameters(qMatrix: QMatrix): ParameterIndex {
  const { itemSkills } = qMatrix;
  const firstCells = [0];
  for (const [item, skills] of itemSkills.entries()) firstCells.push(firstCells[item] + 2 ** skills.length);
  const space = profileSpace(qMatrix);
  return {
    ...qMatrixOf(qMatrix),
    space,
    profileCount: space.size,
    cellCount: firstCells[itemSkills.length],
    firstCells,
    patterns: itemSkills.map(space.patternsOf),
  };
}

/** A view of one item's cells. */
export function cellsOf({ firstCells }: ParameterIndex, values: Float64Array, item: number): Float64Array {
  return values.subarray(firstCells[item], firstCells[item + 1]);
}

export function modelOf(index: ParameterIndex, parameters: Float64Array): ResponseModel {
  return {
    ...qMatrixOf(index),
    chances: index.itemSkills.map((_, item) => Array.from(cellsOf(index, parameters, item))),
    population: { form: "listed", shares: Array.from(parameters.subarray(index.cellCount)) },
  };
}
