import { dot } from "./statistics.ts";

/** Returns the value at `point` and writes the gradient there into `gradient`, which arrives as zeros. */
export type Objective = (point: Float64Array, gradient: Float64Array) => number;

interface Position {
  readonly point: Float64Array;
  readonly value: number;
  readonly gradient: Float64Array;
}

/** A step s, the change of gradient y that it caused, and s·y. */
interface Secant {
  readonly s: Float64Array;
  readonly y: Float64Array;
  readonly curvature: number;
}

const MEMORY = 10;
const MAX_STEPS = 500;
const MAX_HALVINGS = 50;
const SUFFICIENT_DECREASE = 1e-4;

/**
 * Minimises a smooth function by limited-memory BFGS with a backtracking line search (Nocedal & Wright
 * 2006, algorithms 7.4 and 3.1). It stops when a step gains less than `tolerance` of the value.
 */
export function minimise(objective: Objective, start: ArrayLike<number>, tolerance = 1e-10): Float64Array {
  let current = evaluate(objective, Float64Array.from(start));
  const history: Secant[] = [];
  for (let step = 0; step < MAX_STEPS; step++) {
    const from = current;
    const next = searchLine(objective, from, descent(from.gradient, history));
    if (next === undefined) break;
    const s = next.point.map((value, i) => value - from.point[i]);
    const y = next.gradient.map((value, i) => value - from.gradient[i]);
    const curvature = dot(s, y);
    // Where the function bends the wrong way, older secants would keep the steps small for ever.
    if (curvature <= 0) history.length = 0;
    else if (history.push({ s, y, curvature }) > MEMORY) history.shift();
    current = next;
    if (from.value - next.value <= tolerance * Math.max(1, Math.abs(next.value))) break;
  }
  return current.point;
}

function evaluate(objective: Objective, point: Float64Array): Position {
  const gradient = new Float64Array(point.length);
  return { point, value: objective(point, gradient), gradient };
}

/** The two-loop recursion for −H g. */
function descent(gradient: Float64Array, history: readonly Secant[]): Float64Array {
  const direction = gradient.map((value) => -value);
  const alphas: number[] = [];
  for (let k = history.length - 1; k >= 0; k--) {
    const { s, y, curvature } = history[k];
    alphas[k] = dot(s, direction) / curvature;
    for (let i = 0; i < y.length; i++) direction[i] -= alphas[k] * y[i];
  }
  const last = history.at(-1);
  const scale = last
    ? last.curvature / dot(last.y, last.y)
    : 1 / Math.max(1, Math.sqrt(dot(gradient, gradient)));
  for (let i = 0; i < direction.length; i++) direction[i] *= scale;
  history.forEach(({ s, y, curvature }, k) => {
    const beta = dot(y, direction) / curvature;
    for (let i = 0; i < s.length; i++) direction[i] += (alphas[k] - beta) * s[i];
  });
  return direction;
}

function searchLine(objective: Objective, from: Position, direction: Float64Array): Position | undefined {
  const slope = dot(from.gradient, direction);
  for (let halvings = 0; slope < 0 && halvings < MAX_HALVINGS; halvings++) {
    const length = 2 ** -halvings;
    const point = from.point.map((value, i) => value + length * direction[i]);
    const trial = evaluate(objective, point);
    if (trial.value <= from.value + SUFFICIENT_DECREASE * length * slope) return trial;
  }
  return undefined;
}
