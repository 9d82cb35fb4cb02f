import { RIGHT, UNANSWERED } from "../../../../contracts/responses.ts";
import { range, sum } from "../../../../numerics/statistics.ts";
import type { BinaryExam } from "../../data/exam.ts";
import { profilePosterior } from "../../model/posterior.ts";
import { profileSpace } from "../../model/profiles.ts";
import type { ResponseModel } from "../../model/response-model.ts";
import { firstParameters, type Parameter } from "./design.ts";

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
  const given = answers.reduce((count, mark) => count + (mark & 1), 0) / answers.length;
  const profiles = sharesOf(model).length;
  const scores = Math.min(profiles, USUAL_SPREAD) + given * sum(design.map(({ length }) => length));
  return scores ** 2 / 2 + profiles * (20 + 2 * given * design.length);
}

/**
 * The information Σ s sᵀ over students, where s is the slope of a student's log-likelihood. The profiles'
 * shares are in it, since errors are too small without them (Philipp et al. 2018). For a chance P of a pattern,
 * s = P(pattern | answers) · (x − P) / (P (1 − P)), and for a share it is the profile's posterior over that share.
 * The shares are left free of their sum, which leaves what is known of the items and of ratios as it is.
 */
export function informationOf(
  model: ResponseModel,
  design: readonly Parameter[][],
  exam: BinaryExam,
): Information {
  const { itemSkills, chances } = model;
  const shares = sharesOf(model);
  const units = shares.map((share) => Math.max(share, 1 / shares.length));
  const firsts = firstParameters(design).map((first) => first + shares.length);
  const size = firsts[design.length];
  const matrix = range(size).map((row) => new Float64Array(row + 1));
  const answered = chances.map(({ length }) => new Float64Array(length));
  const [values, positions] = [new Float64Array(size), new Int32Array(size)];
  const [posteriorOf, patterns] = [profilePosterior(model), itemSkills.map(profileSpace(model).patternsOf)];
  const byPattern = new Float64Array(Math.max(...chances.map(({ length }) => length)));
  for (let offset = 0; offset < exam.answers.length; offset += itemSkills.length) {
    const { probabilities } = posteriorOf(exam.answers, offset);
    let count = 0;
    for (let profile = 0; profile < shares.length; profile++) {
      positions[count] = profile;
      values[count] = (probabilities[profile] * units[profile]) / shares[profile];
      if (values[count] > NEGLIGIBLE) count++;
    }
    const spread = count;
    for (let item = 0; item < itemSkills.length; item++) {
      const mark = exam.answers[offset + item];
      if (mark === UNANSWERED) continue;
      const [own, patternOf] = [chances[item], patterns[item]];
      byPattern.fill(0, 0, own.length);
      for (let i = 0; i < spread; i++) byPattern[patternOf[positions[i]]] += probabilities[positions[i]];
      for (let pattern = 0; pattern < own.length; pattern++) {
        answered[item][pattern] += byPattern[pattern];
        byPattern[pattern] /= mark === RIGHT ? own[pattern] : own[pattern] - 1;
      }
      for (let at = 0; at < design[item].length; at++) {
        positions[count] = firsts[item] + at;
        values[count] = slopeOf(design[item][at], byPattern);
        if (values[count] !== 0) count++;
      }
    }
    addProducts(matrix, positions, values, count);
  }
  return { matrix, units, answered };
}

/** The slope in a parameter of something whose slopes in the patterns' chances are given. */
function slopeOf({ patterns, slopes }: Parameter, byPattern: ArrayLike<number>): number {
  let slope = 0;
  for (let i = 0; i < patterns.length; i++) slope += slopes[i] * byPattern[patterns[i]];
  return slope;
}

function addProducts(
  matrix: readonly Float64Array[],
  positions: Int32Array,
  values: Float64Array,
  count: number,
): void {
  for (let i = 0; i < count; i++) {
    const [row, value] = [matrix[positions[i]], values[i]];
    for (let j = 0; j <= i; j++) row[positions[j]] += value * values[j];
  }
}
