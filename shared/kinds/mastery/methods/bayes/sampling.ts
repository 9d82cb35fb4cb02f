import { randomBeta } from "d3-random";
import type { Random } from "../../../../numerics/random.ts";

/** The Metropolis rule, for a proposal that changes the log density by `gain`. */
export function accepts(random: Random, gain: number): boolean {
  return gain >= 0 || random() < Math.exp(gain);
}

/** A symmetric step that suits a target of about this standard deviation. */
export function step(random: Random, spread: number): number {
  return (random() - 0.5) * 7 * spread;
}

/** A rate from its beta posterior, kept off 0 and 1. */
export function drawRate(random: Random, [a, b]: readonly number[], events: number, trials: number): number {
  return 1e-6 + (1 - 2e-6) * randomBeta.source(random)(a + events, b + trials - events)();
}

/** Up to a constant. */
export function logNormal(value: number, centre: number, spread: number): number {
  return -0.5 * ((value - centre) / spread) ** 2 - Math.log(spread);
}
