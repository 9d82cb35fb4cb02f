import { RIGHT, UNANSWERED } from "../../../contracts/responses.ts";
import { choleskySolver } from "../../../numerics/cholesky.ts";
import type { Random } from "../../../numerics/random.ts";
import { clamp, sum } from "../../../numerics/statistics.ts";
import { beliefReader } from "../adaptive/belief.ts";
import { shareSkillSets } from "../adaptive/information.ts";
import { type BinaryExam, samplePositions } from "../data/exam.ts";
import type { ResponseModel } from "../model/response-model.ts";
import { Z_95 } from "./checks.ts";
import { type TalliedModel, temperedModel } from "./saturated.ts";
import type { PatternCounts } from "./tally.ts";

export interface ShownPatterns extends PatternCounts {
  /** The patterns that get an interval. */
  readonly shown: readonly number[];
}

/** Sums over a sample of students, for one item's shown patterns. */
interface Information {
  readonly chances: readonly number[];
  readonly students: Float64Array;
  /** The lower triangle. */
  readonly matrix: readonly Float64Array[];
}

/** Students × operations for measuring efficiency, which is a ratio and needs no great precision. */
const MAX_WORK = 2 ** 22;
const [MIN_STUDENTS, MAX_STUDENTS] = [300, 600];
/** The information in knowing only that a chance lies between 0 and 1, which keeps the matrix invertible. */
const FLAT_INFORMATION = 1;
const PRIOR_ANSWERS = 8;
/**
 * An item's own information takes the other items and the shares as known, which flatters it most where
 * patterns are least clear. This power, our choice, brought coverage in simulations close to 95%.
 */
const EFFICIENCY_POWER = 1.5;

/**
 * Per item and shown pattern, a 95% interval that assumes no rule. It is Wilson's interval for the
 * pattern's expected answers, cut down to what they are worth given that nobody's pattern is known.
 * It is stretched to reach the live model's chance.
 */
export function chanceIntervals(
  live: ResponseModel,
  tallied: TalliedModel,
  exam: BinaryExam,
  items: readonly ShownPatterns[],
  random: Random,
): { low: number; high: number }[][] {
  const model = shareSkillSets(temperedModel(tallied, PRIOR_ANSWERS));
  return measureInformation(model, exam, items, random).map((information, item) => {
    const { shown, right, answered } = items[item];
    return efficiencies(information).map((efficiency, i) => {
      const pattern = shown[i];
      const chance = live.chances[item][pattern];
      const rate = answered[pattern] > 0 ? clamp(right[pattern] / answered[pattern], 0, 1) : chance;
      const { low, high } = wilson(rate, efficiency ** EFFICIENCY_POWER * answered[pattern]);
      return { low: Math.min(low, chance), high: Math.max(high, chance) };
    });
  });
}

function wilson(rate: number, count: number): { low: number; high: number } {
  const centre = (count * rate + Z_95 ** 2 / 2) / (count + Z_95 ** 2);
  const halfWidth = (Z_95 * Math.sqrt(count * rate * (1 - rate) + Z_95 ** 2 / 4)) / (count + Z_95 ** 2);
  return { low: centre - halfWidth, high: centre + halfWidth };
}

/** Per pattern, the variance of its chance if patterns were known, over the variance as it is. */
function efficiencies({ chances, students, matrix }: Information): number[] {
  const solve = choleskySolver(matrix);
  return chances.map((chance, i) => {
    const variance = solve(chances.map((_, j) => Number(i === j)))[i];
    const ifKnown = students[i] / (chance * (1 - chance));
    return ifKnown > 0 ? clamp((1 / variance - FLAT_INFORMATION) / ifKnown, 0, 1) : 0;
  });
}

function measureInformation(
  model: ResponseModel,
  { answers, studentCount }: BinaryExam,
  items: readonly ShownPatterns[],
  random: Random,
): Information[] {
  const { population, itemSkills, chances } = model;
  const beliefOf = beliefReader(model);
  const perAnswer = population.form === "listed" ? population.shares.length : 1000;
  const work = sum(items.map(({ shown }) => perAnswer + shown.length ** 2));
  const sample = samplePositions(random, studentCount, clamp(MAX_WORK / work, MIN_STUDENTS, MAX_STUDENTS));
  const sums = items.map(({ shown }, item) => ({
    chances: shown.map((pattern) => chances[item][pattern]),
    students: new Float64Array(shown.length),
    matrix: shown.map((_, i) => new Float64Array(i + 1).fill(FLAT_INFORMATION, i)),
  }));
  const shares = new Float64Array(Math.max(...chances.map(({ length }) => length)));
  for (const student of sample) {
    const marks = answers.subarray(student * items.length, (student + 1) * items.length);
    const belief = beliefOf(marks);
    for (let item = 0; item < items.length; item++) {
      if (marks[item] === UNANSWERED) continue;
      belief.patternShares(itemSkills[item], shares);
      addAnswer(sums[item], items[item].shown, shares, chances[item], marks[item]);
    }
  }
  return sums;
}

/**
 * With u the student's belief over patterns from the other answers alone, this answer is right with
 * chance m = u · P, so its information about P is u uᵀ / (m (1 − m)).
 */
function addAnswer(
  { students, matrix }: Information,
  shown: readonly number[],
  shares: Float64Array,
  chances: readonly number[],
  mark: number,
): void {
  let total = 0;
  let right = 0;
  for (let pattern = 0; pattern < chances.length; pattern++) {
    shares[pattern] =
      Math.max(0, shares[pattern]) / (mark === RIGHT ? chances[pattern] : 1 - chances[pattern]);
    total += shares[pattern];
    right += shares[pattern] * chances[pattern];
  }
  const weight = 1 / (right * (total - right));
  for (let i = 0; i < shown.length; i++) {
    students[i] += shares[shown[i]] / total;
    for (let j = 0; j <= i; j++) matrix[i][j] += weight * shares[shown[i]] * shares[shown[j]];
  }
}
