import { clamp } from "../../../../numerics/statistics.ts";
import type { ExpectedCounts } from "./expectation.ts";
import { type Family, maximise } from "./maximisation.ts";

/** A likelihood to maximise: a family of models, and the E step on some students. */
export interface Likelihood extends Family {
  readonly studentCount: number;
  count(parameters: Float64Array): Promise<ExpectedCounts>;
}

export interface Point extends ExpectedCounts {
  readonly parameters: Float64Array;
}

export interface EmResult extends Point {
  readonly converged: boolean;
}

export interface StoppingRule {
  /** A cycle takes three E steps. */
  readonly maxCycles: number;
  /** EM has converged when its last three cycles together gained less log-likelihood than this, or after a steep fall its last one. */
  readonly tolerance: number;
}

/** On a plateau gains dwindle slowly. Once they have fallen by this factor twice running, EM is at a maximum. */
const STEEP_FALL = 0.1;
const STEP_LENGTH_FACTOR = 4;
/** Keeps an empty cell's extrapolated chance from being mistaken for no information at all. */
const TOKEN_ANSWERS = 1e-6;

/**
 * EM, accelerated by SQUAREM (Varadhan & Roland 2008). From θ and two EM steps, with r their first
 * difference and v their second, it extrapolates to θ + 2 a r + a² v, where a = ‖r‖ / ‖v‖, and takes one more
 * EM step. An extrapolation that loses likelihood is dropped.
 */
export async function runEm(
  likelihood: Likelihood,
  start: Float64Array,
  stopping: StoppingRule,
): Promise<EmResult> {
  const visit = async (parameters: Float64Array): Promise<Point> => ({
    parameters,
    ...(await likelihood.count(parameters)),
  });
  const advance = (point: Point): Float64Array => maximise(likelihood, point, point.parameters);
  let point = await visit(start);
  let maxStepLength = STEP_LENGTH_FACTOR;
  const trace = [point.logLikelihood];
  while (trace.length <= stopping.maxCycles) {
    const stepped = await visit(advance(point));
    const { parameters, length } = extrapolate(likelihood, point, stepped, advance(stepped), maxStepLength);
    const landed = await visit(advance(await visit(parameters)));
    const gained = landed.logLikelihood >= stepped.logLikelihood;
    if (!gained) maxStepLength = Math.max(1, length / STEP_LENGTH_FACTOR);
    else if (length === maxStepLength) maxStepLength *= STEP_LENGTH_FACTOR;
    point = gained ? landed : stepped;
    trace.push(point.logLikelihood);
    if (hasConverged(trace, stopping.tolerance)) return { ...point, converged: true };
  }
  return { ...point, converged: false };
}

/** `trace` has the log-likelihood at the start and after each cycle. */
function hasConverged(trace: readonly number[], tolerance: number): boolean {
  if (trace.length < 4) return false;
  const [first, second, last] = [-3, -2, -1].map(
    (at) => trace[trace.length + at] - trace[trace.length + at - 1],
  );
  const fellSteeply = last < STEEP_FALL * second && second < STEEP_FALL * first;
  return (fellSteeply ? last : first + second + last) < tolerance;
}

/**
 * Our choice of scale: a chance is sin² of its coordinate and a share the square of its own. No step can
 * then leave the bounds, where many estimates lie, and a coordinate's information is just its count,
 * which weights the norms. The M step brings the result back into the family.
 */
function extrapolate(
  likelihood: Likelihood,
  first: Point,
  second: Point,
  third: Float64Array,
  maxStepLength: number,
): { parameters: Float64Array; length: number } {
  const { cellCount } = likelihood.index;
  const [x, y, z] = [first.parameters, second.parameters, third].map((p) => coordinates(p, cellCount));
  let rSquared = 0;
  let vSquared = Number.MIN_VALUE;
  for (let i = 0; i < x.length; i++) {
    const information = i < cellCount ? second.totals[i] : likelihood.studentCount;
    rSquared += information * (y[i] - x[i]) ** 2;
    vSquared += information * (z[i] - 2 * y[i] + x[i]) ** 2;
  }
  const a = clamp(Math.sqrt(rSquared / vSquared), 1, maxStepLength);
  const right = new Float64Array(cellCount);
  const totals = new Float64Array(x.length);
  for (let i = 0; i < x.length; i++) {
    const target = x[i] + 2 * a * (y[i] - x[i]) + a * a * (z[i] - 2 * y[i] + x[i]);
    totals[i] = i < cellCount ? second.totals[i] + TOKEN_ANSWERS : likelihood.studentCount * target ** 2;
    if (i < cellCount) right[i] = totals[i] * Math.sin(target) ** 2;
  }
  return { parameters: maximise(likelihood, { right, totals }, third), length: a };
}

function coordinates(parameters: Float64Array, cellCount: number): Float64Array {
  const scaled = new Float64Array(parameters.length);
  for (let i = 0; i < scaled.length; i++) {
    scaled[i] = i < cellCount ? Math.asin(Math.sqrt(parameters[i])) : Math.sqrt(parameters[i]);
  }
  return scaled;
}
