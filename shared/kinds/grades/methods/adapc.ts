import type { FillRows } from "../../../network/batches.ts";
import { constant, input, type Value, weight } from "../../../network/graph.ts";
import { dense } from "../../../network/layers.ts";
import { softmaxCrossEntropy } from "../../../network/losses.ts";
import { exp, multiply, relu, split, subtract, tanh } from "../../../network/operators.ts";
import { cosineSchedule, initialWeights, type Training } from "../../../network/train.ts";
import { softmaxInPlace } from "../../../numerics/probability.ts";
import { type Random, randomIndex } from "../../../numerics/random.ts";
import { range } from "../../../numerics/statistics.ts";
import { isFine } from "../scale.ts";
import type { GradesSettings } from "../settings.ts";
import type { Marks } from "../tables/gradebook.ts";
import type { Sample } from "./cumulative.ts";
import type { Feature } from "./norms.ts";

export interface MarkedSample extends Sample {
  readonly marks: readonly Marks[];
  readonly features: readonly Feature[];
}

export type NetworkSettings = Pick<GradesSettings, "network" | "rows" | "epochs" | "engine">;

const BATCH_SIZE = 100;
const SIZES = {
  // With 12 categories and 11 grades these widths give the paper's 84,043 weights. It overfitted after 14 epochs.
  paper: {
    widths: [64, 128, 256, 128, 64],
    reads: ["means"],
    rows: 560_000,
    epochs: 14,
    rate: 0.001,
    decay: 0,
  },
  // Our own: it also sees how many marks there are, which tells who stopped handing in work, and their trend.
  small: {
    widths: [32],
    reads: ["means", "counts", "trends"],
    rows: 20_000,
    epochs: 4,
    rate: cosineSchedule(0.01),
    decay: 0.01,
  },
};

/** From a sample's standardised features to a logit per grade. */
export function adapcLogits(
  rows: Value,
  { features, gradeCount }: MarkedSample,
  size: NetworkSettings["network"],
): Value {
  const { widths, reads } = SIZES[size];
  const read = features.filter(({ name }) => reads.includes(name)).length;
  let layer = read === features.length ? rows : split(rows, [read, features.length - read])[0];
  for (const [index, width] of widths.entries()) layer = relu(dense(`hidden${index}`, layer, width));
  return size === "paper" ? dense("grades", layer, gradeCount) : bellLogits(layer, gradeCount);
}

/**
 * Our own: the small network gives a centre μ and a sharpness t, and grade k at cₖ in [−2, 2] gets the logit
 * bₖ − eᵗ (cₖ − μ)². A free softmax does not know that 7 lies between 6 and 8, and 80 students cannot teach it.
 */
function bellLogits(layer: Value, gradeCount: number): Value {
  const [centre, sharpness] = split(dense("bell", layer, 2), [1, 1]);
  const distance = subtract(constant(range(gradeCount).map((k) => (4 * k) / (gradeCount - 1) - 2)), centre);
  // Bounding t keeps the exponential finite.
  const precision = exp(multiply(tanh(multiply(sharpness, 0.2)), 6));
  return subtract(weight("grades.bias", [gradeCount]), multiply(precision, multiply(distance, distance)));
}

export function adapcTraining(sample: MarkedSample, settings: NetworkSettings, random: Random): Training {
  const size = SIZES[settings.network];
  const logits = adapcLogits(input("features", ["rows", sample.rows[0].length]), sample, settings.network);
  const loss = softmaxCrossEntropy(logits, input("targets", ["rows", sample.gradeCount]));
  return {
    loss,
    start: initialWeights(loss, random),
    fill: combinations(sample, random),
    batchSize: BATCH_SIZE,
    steps: ((settings.rows ?? size.rows) * (settings.epochs ?? size.epochs)) / BATCH_SIZE,
    rate: size.rate,
    weightDecay: size.decay,
    engine: settings.engine,
  };
}

/**
 * ADAPC: marks within a category have no order, so any choice of one mark per category is a row with that
 * student's final grade. The paper lists every choice, which is the product of the lists' lengths. Here rows are
 * drawn as they are needed, and every student is drawn equally often, however many marks they have.
 */
export function combinations(
  { rows, marks, finals, gradeCount, features: scaling }: MarkedSample,
  random: Random,
): FillRows {
  const targetRows = range(gradeCount).map((grade) => target(grade, gradeCount));
  return ({ features, targets }, count) => {
    for (let row = 0; row < count; row++) {
      const student = randomIndex(random, rows.length);
      const start = row * scaling.length;
      features.set(rows[student], start);
      marks[student].forEach((list, category) => {
        if (list.length < 2) return;
        features[start + category] =
          (list[randomIndex(random, list.length)] - scaling[category].centre) * scaling[category].factor;
      });
      targets.set(targetRows[finals[student]], row * gradeCount);
    }
  };
}

/** Our own: on a fine scale most grades have one student or none, so each target is spread to its neighbours. */
function target(grade: number, gradeCount: number): number[] {
  const grades = range(gradeCount);
  if (!isFine({ grades })) return grades.map((other) => Number(other === grade));
  const weights = grades.map((other) => -(((other - grade) / (gradeCount / 50)) ** 2) / 2);
  softmaxInPlace(weights);
  return weights;
}
