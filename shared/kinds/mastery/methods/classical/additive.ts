import { choleskySolver } from "../../../../numerics/cholesky.ts";
import { dot, range } from "../../../../numerics/statistics.ts";

/** The weight of the log barriers. Each bound that binds costs this much log-likelihood. */
const BARRIER = 1e-4;
/** The start is moved this share of the way to the middle, so that it lies strictly inside the bounds. */
const INSET = 1e-9;
const SETTLED = 1e-7;
const MAX_STEPS = 40;
const MAX_HALVINGS = 40;

interface Problem {
  readonly right: Float64Array;
  readonly answered: Float64Array;
  readonly least: number;
  readonly monotone: boolean;
}

/**
 * The M step of the additive model, P(α) = δ_0 + Σ_k δ_k α_k (de la Torre 2011). It maximises
 * Σ right · log P + wrong · log(1 − P), which is concave in δ, by Newton's method from the additive
 * chances `start`. Barriers keep P at least `least` from 0 and 1, and under `monotone` each δ_k positive.
 */
export function additiveChances(problem: Problem, start: Float64Array): Float64Array {
  const width = Math.log2(start.length);
  let deltas = range(width + 1).map((k) =>
    k === 0
      ? (1 - INSET) * start[0] + INSET / 4
      : (1 - INSET) * (start[1 << (k - 1)] - start[0]) + INSET / (2 * width),
  );
  for (let step = 0; step < MAX_STEPS; step++) {
    const next = newtonStep(problem, deltas);
    if (next === undefined) break;
    deltas = next;
  }
  return chancesOf(deltas);
}

function chancesOf(deltas: readonly number[]): Float64Array {
  const chances = new Float64Array(2 ** (deltas.length - 1));
  chances[0] = deltas[0];
  for (let k = 1, bit = 1; k < deltas.length; k++, bit *= 2) {
    for (let pattern = 0; pattern < bit; pattern++) chances[pattern + bit] = chances[pattern] + deltas[k];
  }
  return chances;
}

/** NaN outside the bounds. */
function objective({ right, answered, least, monotone }: Problem, deltas: readonly number[]): number {
  let value = 0;
  chancesOf(deltas).forEach((p, pattern) => {
    value += right[pattern] * Math.log(p) + (answered[pattern] - right[pattern]) * Math.log(1 - p);
    value += BARRIER * Math.log((p - least) * (1 - least - p));
  });
  for (let k = 1; monotone && k < deltas.length; k++) value += BARRIER * Math.log(deltas[k]);
  return value;
}

function newtonStep(problem: Problem, deltas: readonly number[]): number[] | undefined {
  const { gradient, curvature } = derivatives(problem, deltas);
  const direction = choleskySolver(curvature)(gradient);
  if (!(dot(direction, gradient) > SETTLED)) return undefined;
  const value = objective(problem, deltas);
  for (let halvings = 0; halvings < MAX_HALVINGS; halvings++) {
    const next = deltas.map((delta, k) => delta + direction[k] / 2 ** halvings);
    if (objective(problem, next) > value) return next;
  }
  return undefined;
}

function derivatives(
  { right, answered, least, monotone }: Problem,
  deltas: readonly number[],
): { gradient: number[]; curvature: number[][] } {
  const gradient = deltas.map((delta, k) => (monotone && k > 0 ? BARRIER / delta : 0));
  const curvature = deltas.map((_, k) => deltas.map((_, l) => (k === l ? gradient[k] ** 2 / BARRIER : 0)));
  chancesOf(deltas).forEach((p, pattern) => {
    const wrong = answered[pattern] - right[pattern];
    const [below, above] = [1 / (p - least), 1 / (1 - least - p)];
    const slope = right[pattern] / p - wrong / (1 - p) + BARRIER * (below - above);
    const bend = right[pattern] / p ** 2 + wrong / (1 - p) ** 2 + BARRIER * (below ** 2 + above ** 2);
    const present = 2 * pattern + 1;
    for (let k = 0; k < deltas.length; k++) {
      if (((present >> k) & 1) === 0) continue;
      gradient[k] += slope;
      for (let l = 0; l < deltas.length; l++) if ((present >> l) & 1) curvature[k][l] += bend;
    }
  });
  return { gradient, curvature };
}
