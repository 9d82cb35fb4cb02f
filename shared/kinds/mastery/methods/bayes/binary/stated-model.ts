import { logit, sigmoid } from "../../../../../numerics/probability.ts";
import type { Random } from "../../../../../numerics/random.ts";
import { range } from "../../../../../numerics/statistics.ts";
import { type QMatrix, qMatrixOf } from "../../../data/qmatrix.ts";
import { drawProfiles } from "../../../model/draw-students.ts";
import { patternOfProfile, patternOfRow } from "../../../model/profiles.ts";
import type { ResponseModel } from "../../../model/response-model.ts";
import type { MethodFit } from "../../method.ts";
import type { Posterior } from "./stages.ts";
import { columnMeans, drawnTables } from "./summary.ts";
import { madeMonotone } from "./tables.ts";

const WEIGHING_STUDENTS = 4000;
const DRAWS_PER_INDEPENDENT_ONE = 3;

/** The fitted model as the teacher's Q-matrix sees it, with 95% intervals. */
export function statedModel(
  random: Random,
  stated: QMatrix,
  model: ResponseModel,
  { draws, pilotDraws, pilotShare }: Posterior,
): Required<Pick<MethodFit, "responseModel" | "intervals">> {
  const profiles = drawProfiles(random, model, WEIGHING_STUDENTS);
  // The estimate is a mean of few draws in a cohort, and neighbouring draws are alike, so it has an error of its own.
  const scale = Math.sqrt(pilotShare * (1 + DRAWS_PER_INDEPENDENT_ONE / draws.length));
  const tables = model.itemSkills.map((skills, item) => {
    const narrow = narrowing(skills, stated.itemSkills[item], profiles, stated.skillCount);
    const chances = madeMonotone(narrow(model.chances[item]));
    return { chances, ...bounds(chances, drawnTables(pilotDraws, item, skills).map(narrow), scale) };
  });
  return {
    responseModel: {
      ...qMatrixOf(stated),
      chances: tables.map(({ chances }) => chances),
      population: model.population,
    },
    intervals: { low: tables.map(({ low }) => low), high: tables.map(({ high }) => high) },
  };
}

/** Averages a table over the skills that were added to an item, as often as students have them. */
function narrowing(
  skills: readonly number[],
  stated: readonly number[],
  profiles: Int8Array,
  skillCount: number,
): (table: readonly number[]) => readonly number[] {
  if (skills.length === stated.length) return (table) => table;
  const students = range(2 ** skills.length).map(() => 0.5);
  for (let first = 0; first < profiles.length; first += skillCount)
    students[patternOfRow(skills, profiles, first)]++;
  const positions = stated.map((skill) => skills.indexOf(skill));
  const pooled = (values: readonly number[]): number[] => {
    const totals = range(2 ** stated.length).map(() => 0);
    values.forEach((value, pattern) => {
      totals[patternOfProfile(positions, pattern)] += value * students[pattern];
    });
    return totals;
  };
  const sizes = pooled(students.map(() => 1));
  return (table) => pooled(table).map((total, pattern) => total / sizes[pattern]);
}

/**
 * The 2.5% and 97.5% points of the pilot's draws. Their distance from its mean, on the logit scale, is multiplied
 * by `scale` and laid off from the estimate. That is how a pilot's bounds shrink to those of all the students.
 */
function bounds(
  estimates: readonly number[],
  tables: readonly (readonly number[])[],
  scale: number,
): { low: number[]; high: number[] } {
  const means = columnMeans(tables);
  const columns = means.map((_, pattern) => Float64Array.from(tables, (table) => table[pattern]).sort());
  const tail = Math.floor(0.025 * tables.length);
  const at = (rank: number, outermost: (a: number, b: number) => number): number[] =>
    estimates.map((estimate, pattern) => {
      const distance = logit(columns[pattern][rank]) - logit(means[pattern]);
      return outermost(estimate, sigmoid(logit(estimate) + distance * scale));
    });
  return { low: at(tail, Math.min), high: at(tables.length - 1 - tail, Math.max) };
}
