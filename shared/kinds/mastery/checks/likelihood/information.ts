import { RIGHT, UNANSWERED } from "../../../../contracts/responses.ts";
import { range, sum } from "../../../../numerics/statistics.ts";
import type { BinaryExam } from "../../data/exam.ts";
import { profileSpace } from "../../model/profiles.ts";
import type { ResponseModel } from "../../model/response-model.ts";
import { firstParameters, type Parameter } from "./design.ts";
import { forEachPosterior } from "./posteriors.ts";

/** Sums over students. */
export interface Information {
  /** The lower triangle, by parameter: first the profiles' shares, each in its `unit`, then the items' own. */
  readonly matrix: readonly Float64Array[];
  readonly units: readonly number[];
  /** Per item and pattern, the expected number of answers. */
  readonly answered: readonly Float64Array[];
}

/** A slope or a posterior below this adds nothing that shows in a standard error. */
const NEGLIGIBLE = 1e-4;
const ON_BOUND = 0.002;

export function sharesOf({ population }: ResponseModel): readonly number[] {
  if (population.form !== "listed") throw new Error("A classical fit lists its profiles");
  return population.shares;
}

/** A student's posterior seldom spreads over more profiles than this. */
const USUAL_SPREAD = 100;

/** Multiplications for each student, roughly. */
export function workPerStudent(
  model: ResponseModel,
  design: readonly Parameter[][],
  { answers }: BinaryExam,
): number {
  let answerCount = 0;
  for (let at = 0; at < answers.length; at++) answerCount += answers[at] & 1;
  const given = answerCount / answers.length;
  const profiles = sharesOf(model).length;
  const scores = Math.min(profiles, USUAL_SPREAD) + given * sum(design.map(({ length }) => length));
  return scores ** 2 / 2 + profiles * (20 + 2 * given * design.length);
}

/**
 * The information Σ s sᵀ over students, where s is the slope of a student's log-likelihood. The profiles'
 * shares are in it, since errors are too small without them (Philipp et al. 2018). For a chance P of a pattern,
 * s = P(pattern | answers) · (x − P) / (P (1 − P)), and for a share it is the profile's posterior over that share.
 * The shares need not sum to 1 here, which changes no standard error of an item or of a ratio of shares.
 */
export async function informationOf(
  model: ResponseModel,
  design: readonly Parameter[][],
  exam: BinaryExam,
): Promise<Information> {
  const { itemSkills, chances } = model;
  const shares = sharesOf(model);
  const units = shares.map((share) => Math.max(share, 1 / shares.length));
  const firsts = firstParameters(design).map((first) => first + shares.length);
  const size = firsts[design.length];
  const matrix = range(size).map((row) => new Float64Array(row + 1));
  const answered = chances.map(({ length }) => new Float64Array(length));
  const [values, positions] = [new Float64Array(size), new Int32Array(size)];
  const patterns = itemSkills.map(profileSpace(model).patternsOf);
  const missed = chances.map(({ length }) => new Float64Array(length));
  const scratch = chances.map(({ length }) => new Float64Array(length));
  await forEachPosterior(model, exam, (probabilities, student) => {
    let count = 0;
    for (let profile = 0; profile < shares.length; profile++) {
      positions[count] = profile;
      values[count] = (probabilities[profile] * units[profile]) / shares[profile];
      if (values[count] > NEGLIGIBLE) count++;
    }
    const spread = count;
    for (let item = 0; item < itemSkills.length; item++) {
      const mark = exam.answers[student * itemSkills.length + item];
      if (mark === UNANSWERED) continue;
      const byPattern = scratch[item];
      const patternOf = patterns[item];
      for (let pattern = 0; pattern < byPattern.length; pattern++) byPattern[pattern] = 0;
      for (let i = 0; i < spread; i++) byPattern[patternOf[positions[i]]] += probabilities[positions[i]];
      toSlopes(byPattern, chances[item], mark, answered[item], missed[item]);
      for (let at = 0; at < design[item].length; at++) {
        positions[count] = firsts[item] + at;
        values[count] = slopeOf(design[item][at], byPattern);
        if (values[count] !== 0) count++;
      }
    }
    addProducts(matrix, positions, values, count);
  });
  for (const [item, own] of design.entries())
    addMissed(matrix, firsts[item], own, chances[item], missed[item]);
  return { matrix, units, answered };
}

/**
 * Turns a student's posterior over an item's patterns into the slopes in their chances. `missed` gains what a squared
 * slope is expected to be, less what it was: with m the chance of this answer given the others, s² m / (1 − m) − s².
 */
function toSlopes(
  byPattern: Float64Array,
  chances: readonly number[],
  mark: number,
  answered: Float64Array,
  missed: Float64Array,
): void {
  let whole = 0;
  let inverse = 0;
  for (let pattern = 0; pattern < chances.length; pattern++) {
    answered[pattern] += byPattern[pattern];
    whole += byPattern[pattern];
    byPattern[pattern] /= mark === RIGHT ? chances[pattern] : chances[pattern] - 1;
    inverse += Math.abs(byPattern[pattern]);
  }
  for (let pattern = 0; pattern < chances.length; pattern++) {
    missed[pattern] += byPattern[pattern] * byPattern[pattern] * (whole / (inverse - whole) - 1);
  }
}

/**
 * A chance on its bound has most of its information in the answers that nobody gave. Without that, its slope is
 * just its pattern's posterior, and would leave the shares looking unknown.
 */
function addMissed(
  matrix: readonly Float64Array[],
  first: number,
  parameters: readonly Parameter[],
  chances: readonly number[],
  missed: Float64Array,
): void {
  chances.forEach((chance, pattern) => {
    if (Math.min(chance, 1 - chance) > ON_BOUND || missed[pattern] <= 0) return;
    const slopes = parameters.map(
      ({ patterns, slopes }) => (slopes[patterns.indexOf(pattern)] ?? 0) * Math.sqrt(missed[pattern]),
    );
    addProducts(
      matrix,
      Int32Array.from(slopes.keys(), (at) => first + at),
      Float64Array.from(slopes),
      slopes.length,
    );
  });
}

/** The slope in a parameter of something whose slopes in the patterns' chances are given. */
function slopeOf({ patterns, slopes }: Parameter, byPattern: ArrayLike<number>): number {
  let slope = 0;
  for (let i = 0; i < patterns.length; i++) slope += slopes[i] * byPattern[patterns[i]];
  return slope;
}

/** Adds the outer product of sparse values, two rows at a time, since the rows share their loads. */
function addProducts(
  matrix: readonly Float64Array[],
  positions: Int32Array,
  values: Float64Array,
  count: number,
): void {
  if (count % 2 === 1) matrix[positions[0]][positions[0]] += values[0] * values[0];
  for (let i = count % 2; i < count; i += 2) {
    const upper = matrix[positions[i]];
    const lower = matrix[positions[i + 1]];
    const first = values[i];
    const second = values[i + 1];
    for (let j = 0; j <= i; j++) {
      const column = positions[j];
      const value = values[j];
      upper[column] += first * value;
      lower[column] += second * value;
    }
    lower[positions[i + 1]] += second * second;
  }
}
