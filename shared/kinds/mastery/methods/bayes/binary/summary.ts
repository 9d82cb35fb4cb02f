import { range, sum } from "../../../../../numerics/statistics.ts";
import { type QMatrix, qMatrixOf } from "../../../data/qmatrix.ts";
import { MAX_SKILLS_PER_ITEM } from "../../../data/usable.ts";
import type { Population, ResponseModel } from "../../../model/response-model.ts";
import type { Draw } from "./chain.ts";
import { isAllowed } from "./population.ts";
import { chanceTable, madeMonotone, madeToFavour } from "./tables.ts";

/** A skill that the teacher did not list enters an item's table when it is at least this likely. */
const WORTH_MODELLING = 0.1;
const MAX_MODELLED = 3;
/** Draws × patterns read for one item. An item with thousands of patterns has few numbers behind them. */
const MAX_TABLE_CELLS = 2 ** 15;

/** Items × skills: the share of draws in which the item requires the skill. */
export function requirementChances({ itemSkills, skillCount }: QMatrix, draws: readonly Draw[]): number[][] {
  return itemSkills.map((_, item) => {
    const counts = range(skillCount).map(() => 0);
    for (const { items } of draws) for (const skill of items[item].skills) counts[skill]++;
    return counts.map((count) => count / draws.length);
  });
}

/** The teacher's Q-matrix, with the skills that the draws often add. */
export function widenedQMatrix(stated: QMatrix, requirements: readonly (readonly number[])[]): QMatrix {
  const itemSkills = stated.itemSkills.map((skills, item) => {
    const added = range(stated.skillCount)
      .filter((skill) => !skills.includes(skill) && requirements[item][skill] >= WORTH_MODELLING)
      .sort((a, b) => requirements[item][b] - requirements[item][a])
      .slice(0, Math.min(MAX_MODELLED, MAX_SKILLS_PER_ITEM - skills.length));
    return [...skills, ...added].sort((a, b) => a - b);
  });
  return { ...qMatrixOf(stated), itemSkills };
}

/** Draws × patterns of `skills`, for one item. */
export function drawnTables(draws: readonly Draw[], item: number, skills: readonly number[]): number[][] {
  const spacing = Math.ceil((draws.length * 2 ** skills.length) / MAX_TABLE_CELLS);
  return draws
    .filter((_, index) => index % spacing === 0)
    .map(({ items }) => chanceTable(items[item], skills));
}

export function columnMeans(rows: readonly ArrayLike<number>[]): number[] {
  const means = range(rows[0].length).map(() => 0);
  for (const row of rows)
    for (let column = 0; column < means.length; column++) means[column] += row[column] / rows.length;
  return means;
}

/** The posterior mean over the widened Q-matrix, with each of the teacher's one-skill items true to its skill. */
export function meanModel(stated: QMatrix, widened: QMatrix, draws: readonly Draw[]): ResponseModel {
  const chances = widened.itemSkills.map((skills, item) => {
    const table = madeMonotone(columnMeans(drawnTables(draws, item, skills)));
    const [first, ...others] = stated.itemSkills[item];
    return others.length === 0 ? madeToFavour(table, skills.indexOf(first)) : table;
  });
  return { ...qMatrixOf(widened), chances, population: meanPopulation(stated, draws) };
}

function meanPopulation(qMatrix: QMatrix, draws: readonly Draw[]): Population {
  const weights = draws.flatMap(({ population }) => (population.weights ? [population.weights] : []));
  if (weights.length === 0) {
    return {
      form: "ability",
      intercepts: columnMeans(draws.map(({ population }) => population.ability.intercepts)),
      loadings: columnMeans(draws.map(({ population }) => population.ability.loadings)),
    };
  }
  const shares = weights.map((row) => {
    const total = sum(row);
    return row.map((weight) => weight / total);
  });
  return {
    form: "listed",
    shares: columnMeans(shares).filter((_, profile) => isAllowed(qMatrix.prerequisites, profile)),
  };
}
