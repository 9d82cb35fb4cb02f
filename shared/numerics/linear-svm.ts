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
 * (Hsieh, Chang, Lin, Keerthi & Sundararajan 2008, algorithm 1).
 */
export function fitLinearSvm({ rows, width, signs, cost, loss }: SvmProblem, random: Random): Float64Array {
  const [ceiling, diagonal] = loss === "hinge" ? [cost, 0] : [Number.POSITIVE_INFINITY, 0.5 / cost];
  const weights = new Float64Array(width);
  const alphas = new Float64Array(rows.length);
  const curvatures = rows.map(({ values }) => dot(values, values) + diagonal);
  const order = range(rows.length);
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    let lowest = 0;
    let highest = 0;
    for (const row of shuffle(random, order)) {
      const slope = signs[row] * sparseDot(rows[row], weights) - 1 + diagonal * alphas[row];
      const alpha = Math.min(ceiling, Math.max(0, alphas[row] - slope / curvatures[row]));
      if (alpha === alphas[row]) continue;
      lowest = Math.min(lowest, slope);
      highest = Math.max(highest, slope);
      const step = (alpha - alphas[row]) * signs[row];
      const { columns, values } = rows[row];
      for (let i = 0; i < columns.length; i++) weights[columns[i]] += step * values[i];
      alphas[row] = alpha;
    }
    if (highest - lowest < TOLERANCE) break;
  }
  return weights;
}
