import { minimise, type Objective } from "../../../numerics/lbfgs.ts";
import { sigmoid } from "../../../numerics/probability.ts";
import { argmax, mean, range } from "../../../numerics/statistics.ts";
import { type CumulativeModel, gradeProbability, MIN_PROBABILITY, type Sample } from "./cumulative.ts";

/** Strongest first, so that each fit starts from the last. */
const PENALTIES = [3, 0.5, 0.1, 0.02];
const GAP_PENALTY = 1;
const TUNING_FOLDS = 5;
/** Beyond this many students the penalty hardly matters, so it is chosen on a part of them. */
const MAX_TUNING_STUDENTS = 500;
const TOLERANCE = 1e-7;

/** Ordinal regression, with the penalty that predicts best in cross-validation within the sample. */
export function fitOrdinal(sample: Sample): CumulativeModel {
  return fitPenalisedOrdinal(sample, PENALTIES[argmax(heldOutLikelihoods(sample))]);
}

/**
 * The proportional-odds model (McCullagh 1980), minimising −log L + λ/2 ‖w‖² + κ/2 Σ dₖ².
 * Our own: thresholds lie exp(δ + dₖ) apart, and κ pulls them toward even spacing. So a grade that is
 * rare or unseen keeps a place between its neighbours, and a scale of 101 grades needs no 101 students.
 */
export function fitPenalisedOrdinal(
  sample: Sample,
  penalty: number,
  gapPenalty = GAP_PENALTY,
): CumulativeModel {
  return unpack(minimise(objective(sample, penalty, gapPenalty), startingPoint(sample), TOLERANCE), sample);
}

function heldOutLikelihoods({ rows, finals, gradeCount }: Sample): number[] {
  const stride = Math.ceil(rows.length / MAX_TUNING_STUDENTS);
  const byGrade = range(rows.length)
    .sort((a, b) => finals[a] - finals[b])
    .filter((_, position) => position % stride === 0);
  const likelihoods = PENALTIES.map(() => 0);
  for (let fold = 0; fold < TUNING_FOLDS; fold++) {
    const kept = byGrade.filter((_, position) => position % TUNING_FOLDS !== fold);
    const held = byGrade.filter((_, position) => position % TUNING_FOLDS === fold);
    const part = { rows: kept.map((i) => rows[i]), finals: kept.map((i) => finals[i]), gradeCount };
    let point = startingPoint(part);
    PENALTIES.forEach((penalty, index) => {
      point = minimise(objective(part, penalty, GAP_PENALTY), point, 100 * TOLERANCE);
      const model = unpack(point, part);
      for (const i of held) {
        likelihoods[index] += Math.log(gradeProbability(model, rows[i], finals[i]) + MIN_PROBABILITY);
      }
    });
  }
  return likelihoods;
}

// A point is [w…, θ at the mean grade, δ, d…]. Anchoring θ mid-scale keeps it nearly independent of δ.
function startingPoint({ rows, gradeCount }: Sample): Float64Array {
  const point = new Float64Array(rows[0].length + gradeCount);
  point[rows[0].length + 1] = Math.log(6 / gradeCount);
  return point;
}

function anchorOf({ finals, gradeCount }: Sample): number {
  return Math.min(gradeCount - 2, Math.floor(mean(finals)));
}

function unpack(point: Float64Array, sample: Sample): CumulativeModel {
  const width = sample.rows[0].length;
  const thresholds = new Float64Array(sample.gradeCount - 1);
  for (let k = 1; k < thresholds.length; k++) {
    thresholds[k] = thresholds[k - 1] + Math.exp(point[width + 1] + point[width + 1 + k]);
  }
  const shift = point[width] - thresholds[anchorOf(sample)];
  return { weights: point.slice(0, width), thresholds: thresholds.map((threshold) => threshold + shift) };
}

function objective(sample: Sample, penalty: number, gapPenalty: number): Objective {
  const width = sample.rows[0].length;
  const anchor = anchorOf(sample);
  return (point, gradient) => {
    const model = unpack(point, sample);
    const byThreshold = new Float64Array(model.thresholds.length);
    let value = negativeLogLikelihood(model, sample, gradient, byThreshold);
    for (let j = 0; j < width; j++) {
      value += (penalty * point[j] ** 2) / 2;
      gradient[j] += penalty * point[j];
    }
    // Widening gap k raises the thresholds from k up, or lowers those below k if the anchor is above it.
    const total = byThreshold.reduce((a, b) => a + b);
    let below = 0;
    gradient[width] = total;
    for (let k = 1; k < byThreshold.length; k++) {
      below += byThreshold[k - 1];
      const slope = (k > anchor ? total - below : -below) * (model.thresholds[k] - model.thresholds[k - 1]);
      const deviation = point[width + 1 + k];
      value += (gapPenalty * deviation ** 2) / 2;
      gradient[width + 1] += slope;
      gradient[width + 1 + k] = slope + gapPenalty * deviation;
    }
    return value;
  };
}

/** −log(σ(a) − σ(b)) = −log σ(a) − log σ(−b) − log(1 − exp(b − a)), whose last term depends on the grade alone. */
function negativeLogLikelihood(
  { weights, thresholds }: CumulativeModel,
  { rows, finals }: Sample,
  byWeight: Float64Array,
  byThreshold: Float64Array,
): number {
  const counts = new Int32Array(thresholds.length + 1);
  let value = 0;
  for (let student = 0; student < rows.length; student++) {
    const row = rows[student];
    const grade = finals[student];
    let score = 0;
    for (let j = 0; j < row.length; j++) score += weights[j] * row[j];
    const notAbove = grade < thresholds.length ? sigmoid(thresholds[grade] - score) : 1;
    const notBelow = grade > 0 ? sigmoid(score - thresholds[grade - 1]) : 1;
    value -= Math.log(notAbove * notBelow);
    counts[grade]++;
    if (grade < thresholds.length) byThreshold[grade] -= 1 - notAbove;
    if (grade > 0) byThreshold[grade - 1] += 1 - notBelow;
    for (let j = 0; j < row.length; j++) byWeight[j] += (notBelow - notAbove) * row[j];
  }
  for (let grade = 1; grade < thresholds.length; grade++) {
    const gap = thresholds[grade] - thresholds[grade - 1];
    value -= counts[grade] * Math.log(-Math.expm1(-gap));
    byThreshold[grade] -= counts[grade] / Math.expm1(gap);
    byThreshold[grade - 1] += counts[grade] / Math.expm1(gap);
  }
  return value;
}
