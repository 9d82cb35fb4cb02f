import { range } from "../../../../../numerics/statistics.ts";
import { cellChances, cellOfPattern, cellsOf, type Item } from "./item.ts";

/**
 * One draw's chance of a right answer for each pattern of `skills`. Where the draw requires a skill beyond
 * those, the chance is the mean of having and lacking it.
 */
export function chanceTable(item: Item, skills: readonly number[]): number[] {
  const chances = cellChances(item);
  if (item.skills.length === skills.length && item.skills.every((skill, i) => skill === skills[i])) {
    return chances.length === 2 ** skills.length
      ? chances
      : range(2 ** skills.length).map((pattern) => chances[cellOfPattern(skills, pattern)]);
  }
  const { steps } = cellsOf(item.skills);
  let cells = [0];
  for (const skill of skills) {
    const step = steps[item.skills.indexOf(skill)] ?? 0;
    cells = cells.concat(cells.map((cell) => cell + step));
  }
  const beyond = steps.reduce(
    (total, step, i) => (skills.includes(item.skills[i]) ? total : total + step),
    0,
  );
  return cells.map((cell) => (chances[cell] + chances[cell + beyond]) / 2);
}

/** Halfway between the nearest monotone tables above and below. A monotone table is unchanged. */
export function madeMonotone(table: readonly number[]): number[] {
  const above = table.slice();
  const below = table.slice();
  for (let bit = 1; bit < table.length; bit <<= 1) {
    for (let pattern = bit; pattern < table.length; pattern = (pattern + 1) | bit) {
      above[pattern] = Math.max(above[pattern], above[pattern ^ bit]);
      below[pattern ^ bit] = Math.min(below[pattern ^ bit], below[pattern]);
    }
  }
  return above.map((high, pattern) => (high + below[pattern]) / 2);
}

/**
 * Makes a monotone table favour the skill at `position` outright: every pattern with the skill does at least
 * as well as every pattern without. A right answer then multiplies the skill's odds by 1 or more, whatever
 * is believed of the other skills.
 */
export function madeToFavour(table: readonly number[], position: number): number[] {
  const bit = 1 << position;
  const border = (table[bit] + table[(table.length - 1) ^ bit]) / 2;
  return table.map((chance, pattern) =>
    pattern & bit ? Math.max(chance, border) : Math.min(chance, border),
  );
}
