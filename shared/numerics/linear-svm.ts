import { type Random, shuffle } from "./random.ts";
import { dot, range } from "./statistics.ts";

/** The entries of a row that are not zero. Each column appears once. Rows may share one `columns`. */
export interface SparseRow {
  readonly columns: Int32Array;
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
}

const MAX_PASSES = 200;
/** LIBLINEAR's default for the spread of the projected gradient. */
const TOLERANCE = 0.1;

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
export function fitLinearSvm({ rows, width, signs, cost, loss }: SvmProblem, random: Random): Float64Array {
  const [ceiling, diagonal] = loss === "hinge" ? [cost, 0] : [Number.POSITIVE_INFINITY, 0.5 / cost];
  const weights = new Float64Array(width);
  const alphas = new Float64Array(rows.length);
  const curvatures = rows.map(({ values }) => dot(values, values) + diagonal);
  let active = range(rows.length);
  let shrinkAbove = Number.POSITIVE_INFINITY;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const kept: number[] = [];
    let lowest = 0;
    let highest = 0;
    for (const row of shuffle(random, active)) {
      const slope = signs[row] * sparseDot(rows[row], weights) - 1 + diagonal * alphas[row];
      if (alphas[row] === 0 && slope > shrinkAbove) continue;
      kept.push(row);
      const alpha = Math.min(ceiling, Math.max(0, alphas[row] - slope / curvatures[row]));
      if (alpha === alphas[row]) continue;
      lowest = Math.min(lowest, slope);
      highest = Math.max(highest, slope);
      const step = (alpha - alphas[row]) * signs[row];
      const { columns, values } = rows[row];
      for (let i = 0; i < columns.length; i++) weights[columns[i]] += step * values[i];
      alphas[row] = alpha;
    }
    const isSettled = highest - lowest < TOLERANCE;
    if (isSettled && active.length === rows.length) break;
    active = isSettled ? range(rows.length) : kept;
    shrinkAbove = highest > 0 ? highest : Number.POSITIVE_INFINITY;
  }
  return weights;
}
