import type { Tensor } from "../contracts/model.ts";
import { sum } from "../numerics/statistics.ts";
import { exportOnnx } from "./export.ts";
import { backpropagate } from "./gradients.ts";
import { constant, input, operator, sizeOf, substitute, type Value, type Weights } from "./graph.ts";
import { scan } from "./loops.ts";
import { add, concat, divide, multiply, reshape, split, sqrt, subtract } from "./operators.ts";
import { ADAM, type Chunk, chunks, type TrainingSchedule } from "./schedule.ts";
import { withSession } from "./session.ts";

/** All weights end to end, and Adam's two running sums, so that Adam is ten operators for any network. */
const STATE = ["adam.weights", "adam.first", "adam.second"];

/** Keeps the sums of an idle weight out of the subnormal range, where many processors are slow. */
const GRADIENT_OFFSET = 1e-18;

/**
 * Forward pass, backward pass and Adam run as one ONNX graph, which loops over a chunk of batches.
 * Every call returns fresh native tensors that only the garbage collector frees, so calls are kept few.
 */
export async function trainWithOnnx(schedule: TrainingSchedule): Promise<Weights> {
  const flat = perWeight(schedule, ({ name }, cells) => cells.set(schedule.start[name]));
  const zeros = new Float32Array(flat.length);
  let state: Tensor[] = [flat, zeros, zeros].map((data) => ({ data, shape: [flat.length] }));
  await withSession(trainingGraph(schedule), async (session) => {
    for (const chunk of chunks(schedule)) {
      const carried = Object.fromEntries(STATE.map((name, at) => [name, state[at]]));
      const outputs = await session.run({ ...carried, ...feedsOf(schedule, chunk) });
      state = STATE.map((name) => outputs[`${name}.next`]);
    }
  });
  let end = 0;
  return Object.fromEntries(
    schedule.weights.map(({ name, value }) => {
      const first = end;
      end += sizeOf(value.shape);
      return [name, state[0].data.slice(first, end)];
    }),
  );
}

function sizesOf({ weights }: TrainingSchedule): number[] {
  return weights.map(({ value }) => sizeOf(value.shape));
}

/** One value per trained number, with each weight's cells written by `write`. */
function perWeight(
  schedule: TrainingSchedule,
  write: (weight: TrainingSchedule["weights"][number], cells: Float32Array) => void,
): Float32Array {
  const sizes = sizesOf(schedule);
  const flat = new Float32Array(sum(sizes));
  schedule.weights.forEach((weight, at) => {
    write(weight, flat.subarray(sum(sizes.slice(0, at)), sum(sizes.slice(0, at + 1))));
  });
  return flat;
}

/**
 * Adam (Kingma and Ba 2015) is w ← w − rate · m̂ / (√v̂ + ε). The graph keeps the plain sums
 * M ← β₁ M + g and V ← β₂ V + g², so m̂ = a M and √v̂ = b √V, and it computes w − (rate a / b) M / (√V + ε / b).
 */
function feedsOf(schedule: TrainingSchedule, { firstStep, steps, inputs }: Chunk): Record<string, Tensor> {
  const rates = new Float32Array(steps);
  const epsilons = new Float32Array(steps);
  for (let at = 0; at < steps; at++) {
    const taken = firstStep + at + 1;
    const a = (1 - ADAM.beta1) / (1 - ADAM.beta1 ** taken);
    const b = Math.sqrt((1 - ADAM.beta2) / (1 - ADAM.beta2 ** taken));
    rates[at] = (schedule.rateAt(firstStep + at) * a) / b;
    epsilons[at] = ADAM.epsilon / b;
  }
  const rows = schedule.inputs.map(({ name, shape }) => [
    name,
    { data: inputs[name], shape: [steps, ...shape] },
  ]);
  return {
    ...Object.fromEntries(rows),
    "adam.rate": { data: rates, shape: [steps, 1] },
    "adam.epsilon": { data: epsilons, shape: [steps, 1] },
  };
}

function trainingGraph(schedule: TrainingSchedule): Uint8Array {
  const { states } = scan({
    states: STATE.map((name) => input(name, [sum(sizesOf(schedule))])),
    sequences: [
      input("adam.rate", ["batches", 1]),
      input("adam.epsilon", ["batches", 1]),
      ...schedule.inputs.map(({ name, shape }) => input(name, ["batches", ...shape])),
    ],
    pass([weights, first, second], [rate, epsilon, ...batch]) {
      const gradient = add(flatGradient(schedule, weights, batch), GRADIENT_OFFSET);
      const nextFirst = add(multiply(first, ADAM.beta1), gradient);
      const nextSecond = add(multiply(second, ADAM.beta2), multiply(gradient, gradient));
      const change = divide(multiply(nextFirst, rate), add(sqrt(nextSecond), epsilon));
      return { states: [subtract(weights, change), nextFirst, nextSecond], outputs: [] };
    },
  });
  return exportOnnx(Object.fromEntries(STATE.map((name, at) => [`${name}.next`, states[at]])));
}

/** The gradient of one batch's loss and of the weight decay, laid out like `flat`. */
function flatGradient(schedule: TrainingSchedule, flat: Value, batch: readonly Value[]): Value {
  const { loss, lossShape, weights, inputs, batchSize } = schedule;
  const sizes = sizesOf(schedule);
  const share = constant(new Float32Array(sizeOf(lossShape)).fill(1 / batchSize), lossShape);
  const gradients = backpropagate(
    [[loss, operator("Identity", [share], loss.shape)]],
    weights.map(({ value }) => value),
  );
  const parts = split(flat, sizes);
  const replacements = new Map([
    ...weights.map(({ value }, at) => [value, reshape(parts[at], value.shape)] as const),
    ...inputs.map(({ value }, at) => [value, batch[at]] as const),
  ]);
  const gradient = concat(substitute(gradients, replacements).map((part, at) => reshape(part, [sizes[at]])));
  if (weights.every(({ decay }) => decay === 0)) return gradient;
  return add(
    gradient,
    multiply(flat, constant(perWeight(schedule, ({ decay }, cells) => cells.fill(decay)))),
  );
}
