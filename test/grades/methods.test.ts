import { expect, test } from "vitest";
import { adapcTraining, combinations } from "../../shared/kinds/grades/methods/adapc.ts";
import { gradeProbability } from "../../shared/kinds/grades/methods/cumulative.ts";
import { fitOrdinal, fitPenalisedOrdinal } from "../../shared/kinds/grades/methods/ordinal.ts";
import { ridgeLines } from "../../shared/kinds/grades/methods/ridge.ts";
import { fitRobust } from "../../shared/kinds/grades/methods/robust.ts";
import { bestSample } from "../../shared/kinds/grades/methods/sample.ts";
import { minimise } from "../../shared/numerics/lbfgs.ts";
import { logit } from "../../shared/numerics/probability.ts";
import { seededRandom } from "../../shared/numerics/random.ts";
import { dot, range, sum } from "../../shared/numerics/statistics.ts";
import { largestGap } from "../support/onnx.ts";
import { simulatedStudents } from "./simulated-gradebook.ts";

function ordinalSample(count, weights, thresholds) {
  const random = seededRandom("ordinal", count);
  const rows = range(count).map(() => Float64Array.from(weights, () => 4 * random() - 2));
  const finals = rows.map((row) => {
    const latent = dot(weights, row) + logit(random());
    return thresholds.filter((threshold) => threshold < latent).length;
  });
  return { rows, finals, gradeCount: thresholds.length + 1 };
}

test("ordinal regression recovers known weights and uneven thresholds", () => {
  const [weights, thresholds] = [
    [1.5, -0.7, 0],
    [-2, -1.5, 0.5, 3],
  ];
  const model = fitOrdinal(ordinalSample(6000, weights, thresholds));
  // About three standard errors at this size.
  expect(largestGap(model.weights, weights)).toBeLessThan(0.08);
  expect(largestGap(model.thresholds, thresholds)).toBeLessThan(0.15);
});

test("without features or penalties, the thresholds are the logits of the cumulative shares", () => {
  const finals = [10, 25, 5, 40, 20].flatMap((count, grade) => range(count).map(() => grade));
  const model = fitPenalisedOrdinal(
    { rows: finals.map(() => Float64Array.of(0)), finals, gradeCount: 5 },
    0,
    0,
  );
  expect(largestGap(model.thresholds, [0.1, 0.35, 0.4, 0.8].map(logit))).toBeLessThan(2e-3);
});

test("a grade that nobody got keeps its place between its neighbours", () => {
  const finals = range(40).map((index) => [0, 1, 3, 4][index % 4]);
  const model = fitOrdinal({
    rows: finals.map((final) => Float64Array.of(final - 2)),
    finals,
    gradeCount: 5,
  });
  expect(gradeProbability(model, Float64Array.of(0), 2)).toBeGreaterThan(0.3);
});

test("robust regression recovers a line that a tenth of the students are far from", () => {
  const random = seededRandom("robust");
  const rows = range(2000).map(() => Float64Array.of(4 * random() - 2));
  const finals = rows.map(([x]) => Math.round(50 + 6 * x + (random() < 0.1 ? 4 : 0.5) * logit(random())));
  const [usual, outliers] = fitRobust({ rows, finals, gradeCount: 101 });
  const scale = 1 / (usual.thresholds[1] - usual.thresholds[0]);
  expect(largestGap([scale, usual.weights[0] * scale, outliers.share], [0.5, 6, 0.1])).toBeLessThan(0.05);
});

test("ridge's shortcut equals refitting without the student", () => {
  const { sample } = bestSample(simulatedStudents(1, 20, 2), 11);
  const rows = sample.rows.map((row) => [...row, 1]).slice(1);
  const refit = minimise(
    (point, gradient) => {
      const weights = point.with(-1, 0);
      gradient.set(weights.map((weight) => 3 * weight));
      const errors = rows.map((row, index) => dot(row, point) - sample.finals[index + 1]);
      for (const j of gradient.keys())
        gradient[j] += dot(
          errors,
          rows.map((row) => row[j]),
        );
      return (dot(errors, errors) + 3 * dot(weights, weights)) / 2;
    },
    rows[0].map(() => 0),
    1e-14,
  );
  expect(ridgeLines(sample, [3])[0].leftOut[0]).toBeCloseTo(dot(refit, [...sample.rows[0], 1]), 4);
});

test("the paper's network has 84,043 weights and 560,000 rows an epoch", () => {
  const { sample } = bestSample(simulatedStudents(1, 80), 11);
  const { start, steps, batchSize } = adapcTraining(
    sample,
    { network: "paper", epochs: 1, engine: "onnx" },
    seededRandom(1),
  );
  expect(sum(Object.values(start).map((values) => values.length))).toBe(84_043);
  expect(steps * batchSize).toBe(560_000);
});

test("ADAPC draws every combination of a student's own marks, and no other", () => {
  const students = [
    {
      marks: [
        [1, 2],
        [3, 4, 5],
      ],
      final: 0,
    },
    { marks: [[9], [7, 8]], final: 1 },
  ];
  const { sample } = bestSample(students, 2);
  const { features } = sample;
  const inputs = { features: new Float32Array(300 * features.length), targets: new Float32Array(600) };
  combinations(sample, seededRandom(1))(inputs, 300);
  const drawn = range(300).map((row) => {
    const marks = [0, 1].map((j) =>
      Math.round(inputs.features[row * features.length + j] / features[j].factor + features[j].centre),
    );
    return `${marks.join("")}:${inputs.targets[2 * row + 1]}`;
  });
  expect([...new Set(drawn)].sort()).toEqual([
    "13:0",
    "14:0",
    "15:0",
    "23:0",
    "24:0",
    "25:0",
    "97:1",
    "98:1",
  ]);
});
