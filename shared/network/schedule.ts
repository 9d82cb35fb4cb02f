import { clamp, sum } from "../numerics/statistics.ts";
import type { FillRows } from "./batches.ts";
import { type NamedValue, sizeOf, type Value, type Weights } from "./graph.ts";

/** Adam's constants, as Kingma and Ba (2015) give them. */
export const ADAM = { beta1: 0.9, beta2: 0.999, epsilon: 1e-8 } as const;

/** A training job with every size and default settled, as an engine receives it. */
export interface TrainingSchedule {
  readonly loss: Value;
  /** The shape of `loss` for one batch. */
  readonly lossShape: readonly number[];
  /** Each with its shape for one batch. */
  readonly inputs: readonly (NamedValue & { readonly shape: number[] })[];
  readonly weights: readonly (NamedValue & { readonly decay: number })[];
  readonly start: Weights;
  readonly fill: FillRows;
  readonly batchSize: number;
  readonly steps: number;
  /** Steps count from 0. */
  rateAt(step: number): number;
}

/** Rows for several steps: per input, [steps, batch, ...]. */
export interface Chunk {
  readonly firstStep: number;
  readonly steps: number;
  readonly inputs: Readonly<Record<string, Float32Array>>;
}

/** 4 MB of rows at a time. */
const VALUES_PER_CHUNK = 2 ** 20;
const MAX_STEPS_PER_CHUNK = 256;

/** Both engines read their rows through this, so they see the same batches. */
export function* chunks({ inputs, fill, batchSize, steps }: TrainingSchedule): Generator<Chunk> {
  const sizes = inputs.map(({ shape }) => sizeOf(shape));
  const maxSteps = clamp(Math.floor(VALUES_PER_CHUNK / sum(sizes)), 1, Math.min(steps, MAX_STEPS_PER_CHUNK));
  const buffers = sizes.map((size) => new Float32Array(maxSteps * size));
  for (let firstStep = 0; firstStep < steps; firstStep += maxSteps) {
    const count = Math.min(maxSteps, steps - firstStep);
    const filled = Object.fromEntries(
      inputs.map(({ name }, at) => [name, buffers[at].subarray(0, count * sizes[at])]),
    );
    fill(filled, count * batchSize);
    yield { firstStep, steps: count, inputs: filled };
  }
}
