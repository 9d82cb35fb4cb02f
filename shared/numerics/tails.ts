import gammainc from "@stdlib/math-base-special-gammainc";

/** P(χ² > x), the regularised upper incomplete gamma function Q(degrees / 2, x / 2). */
export function chiSquareTail(x: number, degrees: number): number {
  return gammainc(Math.max(0, x) / 2, degrees / 2, true, true);
}
