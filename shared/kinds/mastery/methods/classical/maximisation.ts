import { clamp, sum } from "../../../../numerics/statistics.ts";
import { additiveChances } from "./additive.ts";
import type { ExpectedCounts } from "./expectation.ts";
import { isotonicChances } from "./isotonic.ts";
import { cellsOf, type ParameterIndex } from "./parameters.ts";
import { type ClassicalRule, itemParameterCount, LINKS } from "./rules.ts";

/** The family of models that a fit searches. */
export interface Family {
  readonly index: ParameterIndex;
  readonly rule: ClassicalRule;
  readonly monotone: boolean;
}

/** Chances stay this far from 0 and 1, as in R's GDINA, so that no answer rules a profile out. */
export const MIN_CHANCE = 1e-4;
/** Students spread over all profiles, so that one that has emptied can fill again. It costs that much log-likelihood. */
const SPARE_STUDENTS = 1e-3;
/** Answers at its previous chance that every cell gets, so that an empty cell keeps that chance. */
const SPARE_ANSWERS = 1e-9;

/** The M step of EM: the family's most likely parameters for these counts. `previous` is of the family. */
export function maximise(
  family: Family,
  counts: Pick<ExpectedCounts, "right" | "totals">,
  previous: Float64Array,
): Float64Array {
  const { index, rule, monotone } = family;
  const { cellCount, profileCount, itemSkills } = index;
  const parameters = new Float64Array(previous.length);
  const right = new Float64Array(cellCount);
  const answered = new Float64Array(cellCount);
  for (let cell = 0; cell < cellCount; cell++) {
    // Single precision can leave a hair more right answers than answers.
    right[cell] = Math.min(counts.right[cell], counts.totals[cell]) + SPARE_ANSWERS * previous[cell];
    answered[cell] = counts.totals[cell] + SPARE_ANSWERS;
    parameters[cell] = right[cell] / answered[cell];
  }
  for (let item = 0; item < itemSkills.length; item++) {
    if (!monotone && (rule === "gdina" || itemSkills[item].length === 1)) continue;
    const own = (values: Float64Array): Float64Array => cellsOf(index, values, item);
    own(parameters).set(ruledChances(family, own(right), own(answered), own(previous)));
  }
  for (let cell = 0; cell < cellCount; cell++) {
    parameters[cell] = clamp(parameters[cell], MIN_CHANCE, 1 - MIN_CHANCE);
  }
  const students = counts.totals.subarray(cellCount);
  const total = sum(students) + SPARE_STUDENTS;
  for (let profile = 0; profile < profileCount; profile++) {
    parameters[cellCount + profile] = (students[profile] + SPARE_STUDENTS / profileCount) / total;
  }
  return parameters;
}

function ruledChances(
  { rule, monotone }: Family,
  right: Float64Array,
  answered: Float64Array,
  previous: Float64Array,
): Float64Array {
  if (rule === "gdina" || right.length === 2) return isotonicChances(right, answered);
  const link = LINKS[rule];
  if (link) return additiveChances({ right, answered, link, minChance: MIN_CHANCE, monotone }, previous);
  const firstAble = rule === "dina" ? right.length - 1 : 1;
  const pooled = (from: number, to?: number): number =>
    sum(right.subarray(from, to)) / sum(answered.subarray(from, to));
  const [guess, success] = [pooled(0, firstAble), pooled(firstAble)];
  const chances = new Float64Array(right.length);
  if (monotone && guess > success) return chances.fill(pooled(0));
  return chances.fill(guess, 0, firstAble).fill(success, firstAble);
}

/** Free parameters as R's GDINA counts them, whether or not the Q-matrix identifies them all. */
export function parameterCount({ index, rule }: Family): number {
  const perItem = index.itemSkills.map((skills) => itemParameterCount(rule, index, skills));
  return sum(perItem) + index.profileCount - 1;
}
