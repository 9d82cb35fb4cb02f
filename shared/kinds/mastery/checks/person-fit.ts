import { RIGHT, UNANSWERED } from "../../../contracts/responses.ts";
import { logit } from "../../../numerics/probability.ts";
import { clamp, range } from "../../../numerics/statistics.ts";
import { chiSquareTail, normalTail } from "../../../numerics/tails.ts";
import type { ResponseModel } from "../model/response-model.ts";

export interface PersonFit {
  /** Far below zero for answers that the model does not expect. */
  readonly lz: number;
  readonly skew: number;
}

/** A fit's chances of 0 and 1 would make one slip look impossible. */
const MIN_CHANCE = 0.03;
const MIN_ANSWERS = 8;
/** In log odds. */
const [MAX_SHIFT, TOLERANCE] = [8, 0.05];
/** With less skew than this, the normal curve will do. */
const MIN_SKEW = 0.01;

/**
 * Returns what gives one student's chance on each item, under the profile that suits their answers best.
 * That is found by changing one skill at a time, from all skills and from none, so profiles need not be listed.
 */
export function bestChances({
  skillCount,
  itemSkills,
  chances,
}: ResponseModel): (marks: ArrayLike<number>) => number[] {
  const tables = chances.map((table) => table.map((chance) => clamp(chance, MIN_CHANCE, 1 - MIN_CHANCE)));
  // Per item and pattern: the log chance of a wrong answer, of none, and of a right one.
  const logs = Float64Array.from(
    tables.flat().flatMap((chance) => [Math.log(1 - chance), 0, Math.log(chance)]),
  );
  const firsts = new Int32Array(tables.length);
  for (let item = 1; item < tables.length; item++) firsts[item] = firsts[item - 1] + tables[item - 1].length;
  const logAt = (item: number, pattern: number, mark: number): number =>
    logs[3 * (firsts[item] + pattern) + mark + 1];
  const uses = range(skillCount).map((skill) =>
    itemSkills.flatMap((skills, item) =>
      skills.includes(skill) ? { item, bit: 1 << skills.indexOf(skill) } : [],
    ),
  );
  const maximiseLikelihood = (marks: ArrayLike<number>, patterns: Int32Array): number => {
    for (let skill = 0, unchanged = 0; unchanged < skillCount; skill = (skill + 1) % skillCount) {
      let gain = 0;
      for (let at = 0; at < uses[skill].length; at++) {
        const { item, bit } = uses[skill][at];
        gain += logAt(item, patterns[item] ^ bit, marks[item]) - logAt(item, patterns[item], marks[item]);
      }
      unchanged = gain > 1e-9 ? 1 : unchanged + 1;
      if (gain > 1e-9) for (const { item, bit } of uses[skill]) patterns[item] ^= bit;
    }
    let total = 0;
    for (let item = 0; item < patterns.length; item++) total += logAt(item, patterns[item], marks[item]);
    return total;
  };
  const full = Int32Array.from(tables, ({ length }) => length - 1);
  const [none, all] = [full.slice(), full.slice()];
  return (marks) => {
    all.set(full);
    const best = maximiseLikelihood(marks, none.fill(0)) > maximiseLikelihood(marks, all) ? none : all;
    const found: number[] = [];
    const [mastered, lacking]: number[][] = [[], []];
    for (let item = 0; item < best.length; item++) {
      found.push(tables[item][best[item]]);
      if (marks[item] !== UNANSWERED && best[item] === full[item]) mastered.push(item);
      if (marks[item] !== UNANSWERED && best[item] === 0) lacking.push(item);
    }
    // Doing better than a master, or worse than someone with no skill, is nothing unusual.
    shiftToScore(found, marks, mastered, 0, MAX_SHIFT);
    shiftToScore(found, marks, lacking, -MAX_SHIFT, 0);
    for (let item = 0; item < found.length; item++)
      found[item] = clamp(found[item], MIN_CHANCE, 1 - MIN_CHANCE);
    return found;
  };
}

/** Multiplies the odds on these items by one factor, so that the chances add up to the score. `low` and `high` bound its log. */
export function shiftToScore(
  chances: number[],
  marks: ArrayLike<number>,
  items: readonly number[],
  low = -MAX_SHIFT,
  high = MAX_SHIFT,
): void {
  for (let step = 0, shift = 0; step < 2 * MAX_SHIFT && items.length > 0; step++) {
    let excess = 0;
    let variance = 0;
    for (let at = 0; at < items.length; at++) {
      const item = items[at];
      excess += Number(marks[item] === RIGHT) - chances[item];
      variance += chances[item] * (1 - chances[item]);
    }
    const move = clamp(shift + clamp(excess / variance, -1, 1), low, high) - shift;
    if (Math.abs(move) < TOLERANCE) return;
    const factor = Math.exp(move);
    for (let at = 0; at < items.length; at++)
      chances[items[at]] *= factor / (1 + chances[items[at]] * (factor - 1));
    shift += move;
  }
}

/** l_z = Σ (x − P) w / √(Σ P (1 − P) w²) with w = logit P (Drasgow, Levine & Williams 1985). */
export function personFit(marks: ArrayLike<number>, chances: readonly number[]): PersonFit | undefined {
  let [answered, excess, variance, third] = [0, 0, 0, 0];
  for (let item = 0; item < chances.length; item++) {
    if (marks[item] === UNANSWERED) continue;
    const p = chances[item];
    const weight = logit(p);
    answered++;
    excess += (Number(marks[item] === RIGHT) - p) * weight;
    variance += p * (1 - p) * weight * weight;
    third += p * (1 - p) * (2 * p - 1) * weight * weight * weight;
  }
  if (answered < MIN_ANSWERS || variance === 0) return undefined;
  return { lz: excess / Math.sqrt(variance), skew: third / variance ** 1.5 };
}

/**
 * A short test skews l_z, so its p-value is from the χ² curve with the same three moments. Using the best-fitting
 * profile makes the test conservative.
 */
export function misfitP({ lz, skew }: PersonFit): number {
  const df = 8 / skew ** 2;
  return skew < MIN_SKEW ? normalTail(-lz) : chiSquareTail(df - lz * Math.sqrt(2 * df), df);
}
