import { randomBeta, randomNormal } from "d3-random";
import { softmaxInPlace } from "../../../../numerics/probability.ts";
import { type Random, weightedIndex } from "../../../../numerics/random.ts";
import { mean, variance } from "../../../../numerics/statistics.ts";
import type { FamilyPrior } from "./priors.ts";

export interface Family {
  readonly centre: number;
  readonly spread: number;
  /** How far the centre may lie from the prior's. */
  readonly hold: number;
}

/** The Metropolis rule, for a proposal that changes the log density by `gain`. */
export function accepts(random: Random, gain: number): boolean {
  return gain >= 0 || random() < Math.exp(gain);
}

/** A symmetric step that suits a target of about this standard deviation. */
export function step(random: Random, spread: number): number {
  return (random() - 0.5) * 7 * spread;
}

/** An index drawn in proportion to exp(weight). The weights are overwritten. */
export function drawByLogWeight(random: Random, logWeights: number[] | Float64Array): number {
  softmaxInPlace(logWeights);
  return weightedIndex(random, logWeights);
}

/** A rate from its beta posterior, kept off 0 and 1. */
export function drawRate(random: Random, [a, b]: readonly number[], events: number, trials: number): number {
  return 1e-6 + (1 - 2e-6) * randomBeta.source(random)(a + events, b + trials - events)();
}

/** Up to a constant. */
export function logNormal(value: number, centre: number, spread: number): number {
  return -0.5 * ((value - centre) / spread) ** 2 - Math.log(spread);
}

/**
 * A family's shape with its centre integrated out, then its centre. For n values of mean m and sum of
 * squares S about it, p(values | σ) ∝ σ^−(n − 1) · exp(−S / 2σ²) · N(m; μ₀, hold² + σ² / n).
 */
export function drawFamily(random: Random, prior: FamilyPrior, values: readonly number[]): Family {
  const count = values.length;
  const middle = count === 0 ? prior.centre : mean(values);
  const squares = variance(values) * (count - 1);
  const logWeights = prior.shapes.map(({ spread, hold, logWeight }) => {
    if (count === 0) return logWeight;
    const within = -(count - 1) * Math.log(spread) - squares / (2 * spread ** 2);
    return logWeight + within + logNormal(middle, prior.centre, Math.sqrt(hold ** 2 + spread ** 2 / count));
  });
  const { spread, hold } = prior.shapes[drawByLogWeight(random, logWeights)];
  const fromValues = count / spread ** 2;
  const precision = fromValues + hold ** -2;
  const centre = prior.centre + ((middle - prior.centre) * fromValues) / precision;
  return { centre: randomNormal.source(random)(centre, precision ** -0.5)(), spread, hold };
}
