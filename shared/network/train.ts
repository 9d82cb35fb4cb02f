import type { Engine } from "../contracts/settings.ts";
import { type Random, uniform } from "../numerics/random.ts";
import type { FillRows } from "./batches.ts";
import { leavesBehind, type Shape, sizeOf, type Value, type Weights } from "./graph.ts";
import { trainWithOnnx } from "./onnx-engine.ts";
import type { TrainingSchedule } from "./schedule.ts";
import { loadTensorflow, trainWithTensorflow } from "./tensorflow-engine.ts";

/** The learning rate, given the share of the steps already taken. */
export type RateSchedule = (progress: number) => number;

export interface Training {
  /** One value per cell. Adam lowers the mean over a batch's rows of each row's sum. */
  readonly loss: Value;
  /** From `initialWeights`, or from earlier training. */
  readonly start: Weights;
  readonly fill: FillRows;
  readonly batchSize: number;
  /** One epoch is rows / batchSize steps. A fraction is rounded up. */
  readonly steps: number;
  readonly rate: number | RateSchedule;
  /** Adds weightDecay · Σ w² / 2 to the loss, over all weights but the biases. */
  readonly weightDecay?: number;
  /** The size of each named dimension other than the first, such as the padded length of sequences. */
  readonly sizes?: Readonly<Record<string, number>>;
  readonly engine: Engine;
}

/** Falls from `peak` to zero along half a cosine, so that the last steps settle instead of jittering. */
export function cosineSchedule(peak: number): RateSchedule {
  return (progress) => (peak * (1 + Math.cos(Math.PI * progress))) / 2;
}

/** Random starting values for every weight that `output` depends on. */
export function initialWeights(output: Value, random: Random): Weights {
  const entries = leavesBehind([output], "Weight").map(({ name, value: { node, shape } }) => {
    const { spread = 0 } = node;
    return [name, new Float32Array(sizeOf(shape)).map(() => (spread ? uniform(random, -spread, spread) : 0))];
  });
  return Object.fromEntries(entries);
}

/** Trains with Adam. The result goes to `exportOnnx`, or into more training as its `start`. */
export async function trainNetwork(training: Training): Promise<Weights> {
  const schedule = planTraining(training);
  const trained =
    training.engine === "tensorflow"
      ? trainWithTensorflow(await loadTensorflow(), schedule)
      : await trainWithOnnx(schedule);
  for (const [name, values] of Object.entries(trained)) {
    if (!values.every(Number.isFinite)) throw new Error(`Training diverged: "${name}" is no longer finite`);
  }
  return { ...training.start, ...trained };
}

export function planTraining(training: Training): TrainingSchedule {
  const { loss, start, fill, batchSize, rate, weightDecay = 0, sizes = {} } = training;
  const steps = Math.ceil(training.steps);
  const forBatch = (shape: Shape): number[] =>
    shape.map((size, axis) => (axis === 0 ? batchSize : sizeOf([sizes[size] ?? size])));
  const weights = leavesBehind([loss], "Weight").map(({ name, value }) => {
    if (start[name]?.length !== sizeOf(value.shape)) throw new Error(`No starting values for "${name}"`);
    return { name, value, decay: value.node.spread ? weightDecay : 0 };
  });
  const inputs = leavesBehind([loss], "Input").map((leaf) => ({
    ...leaf,
    shape: forBatch(leaf.value.shape),
  }));
  const rateAt = (step: number): number => (typeof rate === "number" ? rate : rate(step / steps));
  return { loss, lossShape: forBatch(loss.shape), inputs, weights, start, fill, batchSize, steps, rateAt };
}
