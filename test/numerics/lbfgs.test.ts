import fc from "fast-check";
import { expect, test } from "vitest";
import { choleskySolver } from "../../shared/numerics/cholesky.ts";
import { minimise } from "../../shared/numerics/lbfgs.ts";
import { seededRandom } from "../../shared/numerics/random.ts";
import { dot, range } from "../../shared/numerics/statistics.ts";
import { largestGap } from "../support/onnx.ts";

test("L-BFGS follows Rosenbrock's valley to (1, 1)", () => {
  const rosenbrock = ([x, y], gradient) => {
    gradient.set([-2 * (1 - x) - 400 * x * (y - x * x), 200 * (y - x * x)]);
    return (1 - x) ** 2 + 100 * (y - x * x) ** 2;
  };
  expect(largestGap(minimise(rosenbrock, [-1.2, 1], 1e-15), [1, 1])).toBeLessThan(1e-5);
});

test("Cholesky and L-BFGS both recover x from A x", () => {
  const property = fc.property(fc.integer(), fc.integer({ min: 1, max: 12 }), (seed, size) => {
    const random = seededRandom(seed);
    const vector = () => range(size).map(() => 2 * random() - 1);
    const factor = range(size).map(vector);
    const matrix = factor.map((left, i) => factor.map((right, j) => dot(left, right) + Number(i === j)));
    const x = vector();
    const b = matrix.map((row) => dot(row, x));
    const quadratic = (point, gradient) => {
      const product = matrix.map((row) => dot(row, point));
      gradient.set(product.map((value, i) => value - b[i]));
      return dot(point, product) / 2 - dot(point, b);
    };
    expect(largestGap(choleskySolver(matrix)(b), x)).toBeLessThan(1e-10);
    expect(largestGap(minimise(quadratic, vector(), 1e-14), x)).toBeLessThan(1e-5);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
