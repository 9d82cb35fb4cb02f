import { randomNormal } from "d3-random";
import { drawByLogWeight, type Random } from "../../../../../numerics/random.ts";
import { mean, variance } from "../../../../../numerics/statistics.ts";
import { logNormal } from "../sampling.ts";
import type { FamilyPrior } from "./priors.ts";

export interface Family {
  readonly centre: number;
  readonly spread: number;
  /** How far the centre may lie from the prior's. */
  readonly hold: number;
}

/**
 * A family's shape with its centre integrated out, then its centre. For n values of mean m and sum of
 * squares S about it, p(values | σ) ∝ σ^−(n − 1) · exp(−S / 2σ²) · N(m; μ₀, hold² + σ² / n).
 */
export function drawFamily(random: Random, prior: FamilyPrior, values: readonly number[]): Family {
  const count = values.length;
  const middle = count === 0 ? prior.centre : mean(values);
  const squares = variance(values) * (count - 1);
  const logWeights = prior.shapes.map(({ spread, hold }) => {
    if (count === 0) return 0;
    const within = -(count - 1) * Math.log(spread) - squares / (2 * spread ** 2);
    return within + logNormal(middle, prior.centre, Math.sqrt(hold ** 2 + spread ** 2 / count));
  });
  const { spread, hold } = prior.shapes[drawByLogWeight(random, logWeights)];
  const fromValues = count / spread ** 2;
  const precision = fromValues + hold ** -2;
  const centre = prior.centre + ((middle - prior.centre) * fromValues) / precision;
  return { centre: randomNormal.source(random)(centre, precision ** -0.5)(), spread, hold };
}
