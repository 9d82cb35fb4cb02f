import { choleskySolver } from "../../../../numerics/cholesky.ts";
import { dot, range } from "../../../../numerics/statistics.ts";
import type { Link } from "./rules.ts";

/** The weight of the log barriers. Each bound that binds costs this much log-likelihood. */
const BARRIER = 1e-4;
/** The start is moved the first of these shares of the way to the middle that puts it inside the bounds. */
const INSETS = [1e-9, 0.01, 1];
const TOLERANCE = 1e-7;
const MAX_STEPS = 40;
const MAX_HALVINGS = 40;

interface Problem {
  readonly right: Float64Array;
  readonly answered: Float64Array;
  readonly link: Link;
  readonly minChance: number;
  readonly monotone: boolean;
}

/**
 * The M step of an additive rule, link(P(α)) = δ_0 + Σ_k δ_k α_k (de la Torre 2011). It maximises
 * Σ right · log P + wrong · log(1 − P), which is concave in δ, by Newton's method from the chances `start`.
 * Barriers keep P at least `minChance` from 0 and 1, and under `monotone` each δ_k positive.
 */
export function additiveChances(problem: Problem, start: Float64Array): Float64Array {
  let deltas = startInside(problem, deltasOf(problem.link, start));
  for (let step = 0; step < MAX_STEPS; step++) {
    const next = newtonStep(problem, deltas);
    if (next === undefined) break;
    deltas = next;
  }
  return sums(deltas).map(problem.link.inverse);
}

/** The intercept and each skill's effect, read from an item's additive chances. */
export function deltasOf(link: Link, chances: ArrayLike<number>): number[] {
  const intercept = link.of(chances[0]);
  return [intercept, ...range(Math.log2(chances.length)).map((k) => link.of(chances[1 << k]) - intercept)];
}

function startInside(problem: Problem, deltas: readonly number[]): number[] {
  const [low, high] = [0.25, 0.75].map(problem.link.of);
  let moved: number[] = [];
  for (const inset of INSETS) {
    moved = deltas.map(
      (delta, k) => (1 - inset) * delta + inset * (k ? (high - low) / (deltas.length - 1) : low),
    );
    if (Number.isFinite(objective(problem, moved))) break;
  }
  return moved;
}

/** Per pattern, δ_0 + Σ_k δ_k α_k. */
function sums(deltas: readonly number[]): Float64Array {
  const values = new Float64Array(2 ** (deltas.length - 1));
  values[0] = deltas[0];
  for (let k = 1, bit = 1; k < deltas.length; k++, bit *= 2) {
    for (let pattern = 0; pattern < bit; pattern++) values[pattern + bit] = values[pattern] + deltas[k];
  }
  return values;
}

/** NaN outside the bounds. */
function objective(
  { right, answered, link, minChance, monotone }: Problem,
  deltas: readonly number[],
): number {
  const [floor, ceiling] = [link.of(minChance), link.of(1 - minChance)];
  let value = 0;
  sums(deltas).forEach((sum, pattern) => {
    const p = link.inverse(sum);
    value += right[pattern] * Math.log(p) + (answered[pattern] - right[pattern]) * Math.log(1 - p);
    value += BARRIER * Math.log((sum - floor) * (ceiling - sum));
  });
  for (let k = 1; monotone && k < deltas.length; k++) value += BARRIER * Math.log(deltas[k]);
  return value;
}

function newtonStep(problem: Problem, deltas: readonly number[]): number[] | undefined {
  const { gradient, curvature } = derivatives(problem, deltas);
  const direction = choleskySolver(curvature)(gradient);
  if (!(dot(direction, gradient) > TOLERANCE)) return undefined;
  const value = objective(problem, deltas);
  for (let halvings = 0; halvings < MAX_HALVINGS; halvings++) {
    const next = deltas.map((delta, k) => delta + direction[k] / 2 ** halvings);
    if (objective(problem, next) > value) return next;
  }
  return undefined;
}

function derivatives(
  { right, answered, link, minChance, monotone }: Problem,
  deltas: readonly number[],
): { gradient: number[]; curvature: number[][] } {
  const gradient = deltas.map((delta, k) => (monotone && k > 0 ? BARRIER / delta : 0));
  const curvature = deltas.map((_, k) => deltas.map((_, l) => (k === l ? gradient[k] ** 2 / BARRIER : 0)));
  const [floor, ceiling] = [link.of(minChance), link.of(1 - minChance)];
  sums(deltas).forEach((sum, pattern) => {
    const p = link.inverse(sum);
    const wrong = answered[pattern] - right[pattern];
    const [below, above] = [1 / (sum - floor), 1 / (ceiling - sum)];
    const [first, second] = [
      right[pattern] / p - wrong / (1 - p),
      right[pattern] / p ** 2 + wrong / (1 - p) ** 2,
    ];
    const slope = first * link.slope(p) + BARRIER * (below - above);
    const weight =
      second * link.slope(p) ** 2 - first * link.curvature(p) + BARRIER * (below ** 2 + above ** 2);
    const present = 2 * pattern + 1;
    for (let k = 0; k < deltas.length; k++) {
      if (((present >> k) & 1) === 0) continue;
      gradient[k] += slope;
      for (let l = 0; l < deltas.length; l++) if ((present >> l) & 1) curvature[k][l] += weight;
    }
  });
  return { gradient, curvature };
}
