import { RIGHT, UNANSWERED } from "../../../contracts/responses.ts";
import { logit } from "../../../numerics/probability.ts";
import { clamp, range } from "../../../numerics/statistics.ts";
import { chiSquareTail, normalTail } from "../../../numerics/tails.ts";
import type { ResponseModel } from "../model/response-model.ts";

export interface PersonFit {
  /** Far below zero for answers that the model does not expect. */
  readonly lz: number;
  readonly p: number;
}

/** A fit's chances of 0 and 1 would make one slip look impossible. */
const LEAST = 0.03;
const MIN_ANSWERS = 8;
/** In log odds. */
const [MAX_SHIFT, SETTLED] = [8, 0.05];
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
}: ResponseModel): (marks: ArrayLike<number>) => Float64Array {
  const tables = chances.map((table) => table.map((chance) => clamp(chance, LEAST, 1 - LEAST)));
  const logs = [(p: number) => Math.log(1 - p), () => 0, Math.log].map((log) =>
    tables.map((table) => table.map(log)),
  );
  const uses = range(skillCount).map((skill) =>
    itemSkills.flatMap((skills, item) =>
      skills.includes(skill) ? { item, bit: 1 << skills.indexOf(skill) } : [],
    ),
  );
  const climb = (marks: ArrayLike<number>, patterns: number[]): number => {
    for (let skill = 0, unchanged = 0; unchanged < skillCount; skill = (skill + 1) % skillCount) {
      let gain = 0;
      for (const { item, bit } of uses[skill]) {
        const terms = logs[marks[item] + 1][item];
        gain += terms[patterns[item] ^ bit] - terms[patterns[item]];
      }
      unchanged = gain > 1e-9 ? 1 : unchanged + 1;
      if (gain > 1e-9) for (const { item, bit } of uses[skill]) patterns[item] ^= bit;
    }
    return patterns.reduce((total, pattern, item) => total + logs[marks[item] + 1][item][pattern], 0);
  };
  return (marks) => {
    const [none, all] = [tables.map(() => 0), tables.map(({ length }) => length - 1)];
    const best = climb(marks, none) > climb(marks, all) ? none : all;
    const found = new Float64Array(best.length).map((_, item) => tables[item][best[item]]);
    // Doing better than a master, or worse than someone with no skill, is nothing unusual.
    const items = range(best.length).filter((item) => marks[item] !== UNANSWERED);
    meetScore(
      found,
      marks,
      items.filter((item) => best[item] === tables[item].length - 1),
      [0, MAX_SHIFT],
    );
    meetScore(
      found,
      marks,
      items.filter((item) => best[item] === 0),
      [-MAX_SHIFT, 0],
    );
    return found.map((chance) => clamp(chance, LEAST, 1 - LEAST));
  };
}

/** Multiplies the odds on these items by one factor, so that the chances add up to the score. `limits` bound its log. */
export function meetScore(
  chances: Float64Array,
  marks: ArrayLike<number>,
  items: readonly number[],
  limits: readonly [number, number] = [-MAX_SHIFT, MAX_SHIFT],
): void {
  for (let step = 0, shift = 0; step < 2 * MAX_SHIFT && items.length > 0; step++) {
    let [excess, variance] = [0, 0];
    for (const item of items) {
      excess += Number(marks[item] === RIGHT) - chances[item];
      variance += chances[item] * (1 - chances[item]);
    }
    const move = clamp(shift + clamp(excess / variance, -1, 1), ...limits) - shift;
    if (Math.abs(move) < SETTLED) return;
    const factor = Math.exp(move);
    for (const item of items) chances[item] *= factor / (1 + chances[item] * (factor - 1));
    shift += move;
  }
}

/**
 * l_z = Σ (x − P) w / √(Σ P (1 − P) w²) with w = logit P (Drasgow, Levine & Williams 1985). A short test skews it,
 * so the p-value is from the χ² curve with the same three moments. The best profile makes it err towards fitting.
 */
export function personFit(marks: ArrayLike<number>, chances: Float64Array): PersonFit | undefined {
  let [answered, excess, variance, third] = [0, 0, 0, 0];
  for (let item = 0; item < chances.length; item++) {
    if (marks[item] === UNANSWERED) continue;
    const p = chances[item];
    const weight = logit(p);
    answered++;
    excess += (Number(marks[item] === RIGHT) - p) * weight;
    variance += p * (1 - p) * weight ** 2;
    third += p * (1 - p) * (2 * p - 1) * weight ** 3;
  }
  if (answered < MIN_ANSWERS || variance === 0) return undefined;
  const [lz, skew] = [excess / Math.sqrt(variance), third / variance ** 1.5];
  const df = 8 / skew ** 2;
  return { lz, p: skew < MIN_SKEW ? normalTail(-lz) : chiSquareTail(df - lz * Math.sqrt(2 * df), df) };
}
