import gammainc from "@stdlib/math-base-special-gammainc";
import logGamma from "@stdlib/math-base-special-gammaln";

/** P(χ² > x), the regularised upper incomplete gamma function Q(degrees / 2, x / 2). */
export function chiSquareTail(x: number, degrees: number): number {
  return gammainc(Math.max(0, x) / 2, degrees / 2, true, true);
}

/**
 * P(χ² > x) with this noncentrality: a Poisson mixture of central tails, summed over all but 10⁻¹⁰ of it.
 * Each tail follows from the last, as Q(a + 1, y) = Q(a, y) + yᵃ e⁻ʸ / Γ(a + 1).
 */
export function noncentralTail(x: number, degrees: number, noncentrality: number): number {
  const rate = noncentrality / 2;
  if (rate === 0 || x <= 0) return chiSquareTail(x, degrees);
  const logPoisson = (count: number, mean: number): number =>
    count * Math.log(mean) - mean - logGamma(count + 1);
  const reach = 7 * Math.sqrt(rate) + 15;
  const first = Math.max(0, Math.floor(rate - reach));
  let central = chiSquareTail(x, degrees + 2 * first);
  let weight = Math.exp(logPoisson(first, rate));
  let logRise = logPoisson(degrees / 2 + first, x / 2);
  let tail = 0;
  for (let j = first; j < rate + reach; j++) {
    tail += weight * central;
    weight *= rate / (j + 1);
    central += Math.exp(logRise);
    logRise += Math.log(x / (degrees + 2 * j + 2));
  }
  return tail;
}

/** P(Z > z) for a standard normal. */
export function normalTail(z: number): number {
  const beyond = chiSquareTail(z ** 2, 1) / 2;
  return z > 0 ? beyond : 1 - beyond;
}

/** Holm's p-values, which keep the chance of even one false finding at the level that they are compared with. */
export function holm(pValues: readonly number[]): number[] {
  const adjusted = pValues.slice();
  let least = 0;
  for (const [rank, at] of [...pValues.keys()].sort((a, b) => pValues[a] - pValues[b]).entries()) {
    least = Math.max(least, Math.min(1, (pValues.length - rank) * pValues[at]));
    adjusted[at] = least;
  }
  return adjusted;
}
