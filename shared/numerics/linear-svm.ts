import { type Random, shuffle } from "./random.ts";
import { range } from "./statistics.ts";

/** The entries of a row that are not zero. Each column appears once. Rows may share one `columns`. */
export interface SparseRow {
  readonly columns: Int32Array | Uint16Array;
  readonly values: Float32Array;
}

export interface SvmProblem {
  /** For an intercept, give every row a constant column. */
  readonly rows: readonly SparseRow[];
  readonly width: number;
  /** +1 or −1 per row. */
  readonly signs: ArrayLike<number>;
  readonly cost: number;
  readonly loss: "hinge" | "squared-hinge";
  /** Per column, the sⱼ² of a penalty ½ Σ wⱼ² / sⱼ². That is fitting columns scaled by sⱼ, without a copy of them. */
  readonly variances?: Float64Array;
  /** How often rows may be visited in all. A fit that has not settled by then gives its mean over the second half. */
  readonly maxVisits?: number;
}

const MAX_PASSES = 200;
/** LIBLINEAR's default for the spread of the projected gradient. */
const TOLERANCE = 0.1;
/** Of the weights, over the second half of the visits. Any one of them leans toward the rows that came last. */
const SNAPSHOTS = 16;

export function sparseDot({ columns, values }: SparseRow, weights: Float64Array): number {
  let total = 0;
  for (let i = 0; i < columns.length; i++) total += values[i] * weights[columns[i]];
  return total;
}

/**
 * Minimises ½‖w‖² + C Σ max(0, 1 − yᵢ w·xᵢ)ᵖ, with p = 1 or 2, by coordinate descent on the dual
 * (Hsieh, Chang, Lin, Keerthi & Sundararajan 2008, algorithm 3). Rows well beyond the margin are set aside
 * until the rest have settled, and the last pass takes in every row.
 */
export function fitLinearSvm(problem: SvmProblem, random: Random): Float64Array {
  const { rows, width, signs, cost, loss, maxVisits = Number.POSITIVE_INFINITY } = problem;
  const variances = problem.variances ?? new Float64Array(width).fill(1);
  const [ceiling, diagonal] = loss === "hinge" ? [cost, 0] : [Number.POSITIVE_INFINITY, 0.5 / cost];
  const [weights, averaged] = [new Float64Array(width), new Float64Array(width)];
  const stride = Math.ceil(maxVisits / (2 * SNAPSHOTS));
  const alphas = new Float64Array(rows.length);
  const curvatures = rows.map((row) => squaredLength(row, variances) + diagonal);
  let active = range(rows.length);
  let shrinkAbove = Number.POSITIVE_INFINITY;
  let visits = 0;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const kept: number[] = [];
    let lowest = 0;
    let highest = 0;
    for (const row of shuffle(random, active)) {
      if (++visits > stride * SNAPSHOTS && visits % stride === 0) {
        for (let column = 0; column < width; column++) averaged[column] += weights[column] / SNAPSHOTS;
        if (visits === 2 * stride * SNAPSHOTS) return averaged;
      }
      const slope = signs[row] * sparseDot(rows[row], weights) - 1 + diagonal * alphas[row];
      if (alphas[row] === 0 && slope > shrinkAbove) continue;
      kept.push(row);
      const alpha = Math.min(ceiling, Math.max(0, alphas[row] - slope / curvatures[row]));
      if (alpha === alphas[row]) continue;
      lowest = Math.min(lowest, slope);
      highest = Math.max(highest, slope);
      addRow(weights, rows[row], (alpha - alphas[row]) * signs[row], variances);
      alphas[row] = alpha;
    }
    const isSettled = highest - lowest < TOLERANCE;
    if (isSettled && active.length === rows.length) break;
    active = isSettled ? range(rows.length) : kept;
    shrinkAbove = highest > 0 ? highest : Number.POSITIVE_INFINITY;
  }
  return weights;
}

function squaredLength({ columns, values }: SparseRow, variances: Float64Array): number {
  let total = 0;
  for (let i = 0; i < columns.length; i++) total += values[i] * values[i] * variances[columns[i]];
  return total;
}

function addRow(
  weights: Float64Array,
  { columns, values }: SparseRow,
  step: number,
  variances: Float64Array,
): void {
  for (let i = 0; i < columns.length; i++) weights[columns[i]] += step * values[i] * variances[columns[i]];
}
