import gammainc from "@stdlib/math-base-special-gammainc";
import logGamma from "@stdlib/math-base-special-gammaln";

/** P(χ² > x), the regularised upper incomplete gamma function Q(degrees / 2, x / 2). */
export function chiSquareTail(x: number, degrees: number): number {
  return gammainc(Math.max(0, x) / 2, degrees / 2, true, true);
}

/** P(χ² > x) with this noncentrality: a Poisson mixture of central tails, summed over all but 10⁻¹⁰ of it. */
export function noncentralTail(x: number, degrees: number, noncentrality: number): number {
  const rate = noncentrality / 2;
  if (rate === 0) return chiSquareTail(x, degrees);
  const reach = 7 * Math.sqrt(rate) + 15;
  let tail = 0;
  for (let j = Math.max(0, Math.floor(rate - reach)); j < rate + reach; j++) {
    tail += Math.exp(j * Math.log(rate) - rate - logGamma(j + 1)) * chiSquareTail(x, degrees + 2 * j);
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
