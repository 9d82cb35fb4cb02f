import util from "node:util";
import type * as tfjs from "@tensorflow/tfjs";
import { InputError } from "../contracts/errors.ts";
import { sizeOf, type Value, type Weights } from "./graph.ts";
import { ADAM, chunks, type TrainingSchedule } from "./schedule.ts";
import { evaluate, type Tensorflow } from "./tensorflow-graph.ts";

/** An optional peer dependency. Named through a variable, so that no bundler or compiler looks for it. */
const PACKAGE: string = "@tensorflow/tfjs-node";

export async function loadTensorflow(): Promise<Tensorflow> {
  // The binding calls this function, which Node 23 removed.
  if (!Object.hasOwn(util, "isNullOrUndefined")) {
    Object.assign(util, { isNullOrUndefined: (value: unknown) => value === null || value === undefined });
  }
  try {
    // In the functions' CommonJS bundle the import becomes a `require`, whose result has no default.
    const loaded = await import(PACKAGE);
    return loaded.default ?? loaded;
  } catch (error) {
    const [reason] = String(error instanceof Error ? error.message : error).split("\n");
    // Nothing can be installed beside a function, and TensorFlow is too large for a zip.
    const remedy = process.env.LAMBDA_TASK_ROOT
      ? 'Deploy the stack with "trainerPackage": "image", which has it'
      : `Install it beside skillscope with "npm install ${PACKAGE}"`;
    throw new InputError(
      "engine-unavailable",
      `The engine "tensorflow" needs ${PACKAGE}, which did not load (${reason}). ${remedy}, or use the default engine, "onnx".`,
    );
  }
}

/** The same batches and the same Adam as the ONNX engine, with TensorFlow's gradients and optimiser. */
export function trainWithTensorflow(tf: Tensorflow, schedule: TrainingSchedule): Weights {
  const optimizer = new (class extends tf.AdamOptimizer {
    setRate(rate: number): void {
      this.learningRate = rate;
    }
  })(0, ADAM.beta1, ADAM.beta2, ADAM.epsilon);
  const variables = schedule.weights.map(({ name, value }) =>
    tf.tidy(() => tf.variable(tf.tensor(schedule.start[name], value.shape.map(Number)))),
  );
  try {
    for (const { firstStep, steps, inputs } of chunks(schedule)) {
      for (let step = 0; step < steps; step++) {
        const batch = schedule.inputs.map(({ name, shape }) =>
          inputs[name].subarray(step * sizeOf(shape), (step + 1) * sizeOf(shape)),
        );
        optimizer.setRate(schedule.rateAt(firstStep + step));
        optimizer.minimize(() => batchLoss(tf, schedule, variables, batch), false, variables);
      }
    }
    return Object.fromEntries(
      schedule.weights.map(({ name }, at) => [name, Float32Array.from(variables[at].dataSync())]),
    );
  } finally {
    optimizer.dispose();
    tf.dispose(variables);
  }
}

function batchLoss(
  tf: Tensorflow,
  schedule: TrainingSchedule,
  variables: tfjs.Tensor[],
  batch: Float32Array[],
): tfjs.Scalar {
  const given = new Map<Value, tfjs.Tensor>([
    ...schedule.weights.map(({ value }, at) => [value, variables[at]] as const),
    ...schedule.inputs.map(({ value, shape }, at) => [value, tf.tensor(batch[at], shape)] as const),
  ]);
  let loss: tfjs.Scalar = tf.div(tf.sum(evaluate(tf, [schedule.loss], given)[0]), schedule.batchSize);
  schedule.weights.forEach(({ decay }, at) => {
    if (decay > 0) loss = tf.add(loss, tf.mul(tf.sum(tf.square(variables[at])), decay / 2));
  });
  return loss;
}
