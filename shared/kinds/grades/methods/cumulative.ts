import { sigmoid } from "../../../numerics/probability.ts";
import { dot } from "../../../numerics/statistics.ts";

/** Standardised features, a row per student, and each student's grade as its place on the scale. */
export interface Sample {
  readonly rows: readonly Float64Array[];
  readonly finals: readonly number[];
  readonly gradeCount: number;
}

/** P(grade ≤ k) = σ(θₖ − w·x), with one rising threshold θₖ between each two grades. */
export interface CumulativeModel {
  readonly weights: Float64Array | readonly number[];
  readonly thresholds: Float64Array | readonly number[];
}

/** Several such models, whose shares sum to 1. */
export type Mixture = readonly (CumulativeModel & { readonly share: number })[];

/** Keeps one impossible grade from making a log-likelihood infinite. */
export const MIN_PROBABILITY = 1e-12;

export function gradeProbability(
  { weights, thresholds }: CumulativeModel,
  row: Float64Array,
  grade: number,
): number {
  const score = dot(weights, row);
  const upper = grade === thresholds.length ? 1 : sigmoid(thresholds[grade] - score);
  const lower = grade === 0 ? 0 : sigmoid(thresholds[grade - 1] - score);
  return upper - lower;
}

export function mixtureProbability(mixture: Mixture, row: Float64Array, grade: number): number {
  return mixture.reduce((total, part) => total + part.share * gradeProbability(part, row, grade), 0);
}
