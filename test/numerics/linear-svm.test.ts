import { expect, test } from "vitest";
import { minimise } from "../../shared/numerics/lbfgs.ts";
import { fitLinearSvm, sparseDot } from "../../shared/numerics/linear-svm.ts";
import { seededRandom } from "../../shared/numerics/random.ts";
import { dot, range } from "../../shared/numerics/statistics.ts";

function drawProblem(count) {
  const random = seededRandom("svm");
  const rows = range(count).map(() => {
    const columns = Int32Array.from(range(20).filter(() => random() < 0.3));
    return { columns, values: Float32Array.from(columns, () => 2 * random() - 1) };
  });
  const truth = Float64Array.from(range(20), () => 2 * random() - 1);
  const signs = rows.map((row) => (sparseDot(row, truth) + random() - 0.5 > 0 ? 1 : -1));
  return { rows, width: 20, signs, cost: 1, loss: "squared-hinge" };
}

/** The objective at the solver's weights, over the minimum that L-BFGS finds on the primal. */
function excess(problem) {
  const { rows, signs, variances = new Float64Array(20).fill(1) } = problem;
  const primal = (weights, gradient = new Float64Array(20)) => {
    gradient.set(weights.map((weight, column) => weight / variances[column]));
    let value = dot(weights, gradient) / 2;
    rows.forEach((row, index) => {
      const shortfall = Math.max(0, 1 - signs[index] * sparseDot(row, weights));
      value += shortfall ** 2;
      for (const [slot, column] of row.columns.entries())
        gradient[column] -= 2 * shortfall * signs[index] * row.values[slot];
    });
    return value;
  };
  return (
    primal(fitLinearSvm(problem, seededRandom("order"))) / primal(minimise(primal, new Float64Array(20)))
  );
}

test("descent on the dual reaches the primal's minimum, also with a penalty per column", () => {
  const variances = Float64Array.from(range(20), (column) => (column % 2 === 0 ? 0.01 : 2));
  // The solver stops at LIBLINEAR's loose tolerance.
  expect(excess(drawProblem(200))).toBeCloseTo(1, 2);
  expect(excess({ ...drawProblem(200), variances })).toBeCloseTo(1, 2);
});

test("the mean over a second pass is near the minimum", () => {
  const problem = drawProblem(4000);
  expect(excess({ ...problem, maxVisits: 8000 })).toBeLessThan(1.1);
});
