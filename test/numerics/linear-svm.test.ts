import { expect, test } from "vitest";
import { minimise } from "../../shared/numerics/lbfgs.ts";
import { fitLinearSvm, sparseDot } from "../../shared/numerics/linear-svm.ts";
import { seededRandom } from "../../shared/numerics/random.ts";
import { dot, range } from "../../shared/numerics/statistics.ts";

test("descent on the dual reaches the minimum that L-BFGS finds on the primal", () => {
  const random = seededRandom("svm");
  const rows = range(200).map(() => {
    const columns = Int32Array.from(range(20).filter(() => random() < 0.3));
    return { columns, values: Float32Array.from(columns, () => 2 * random() - 1) };
  });
  const truth = Float64Array.from(range(20), () => 2 * random() - 1);
  const signs = rows.map((row) => (sparseDot(row, truth) + random() - 0.5 > 0 ? 1 : -1));
  const primal = (weights, gradient = new Float64Array(20)) => {
    let value = dot(weights, weights) / 2;
    gradient.set(weights);
    rows.forEach((row, index) => {
      const shortfall = Math.max(0, 1 - signs[index] * sparseDot(row, weights));
      value += shortfall ** 2;
      for (const [slot, column] of row.columns.entries())
        gradient[column] -= 2 * shortfall * signs[index] * row.values[slot];
    });
    return value;
  };
  const found = fitLinearSvm({ rows, width: 20, signs, cost: 1, loss: "squared-hinge" }, random);
  // The solver stops at LIBLINEAR's loose tolerance.
  expect(primal(found) / primal(minimise(primal, new Float64Array(20)))).toBeCloseTo(1, 2);
});
