import { createRequire } from "node:module";
import { drawResponseModel } from "../../shared/kinds/mastery/model/draw-model.ts";
import { drawStudents } from "../../shared/kinds/mastery/model/draw-students.ts";
import { posteriorGraph } from "../../shared/kinds/mastery/model/posterior-graph.ts";
import { drawQMatrix } from "../../shared/kinds/mastery/simulation/qmatrix.ts";
import { input } from "../../shared/network/graph.ts";
import { dense, lstm } from "../../shared/network/layers.ts";
import { sigmoidCrossEntropy, softmaxCrossEntropy } from "../../shared/network/losses.ts";
import { relu, tanh } from "../../shared/network/operators.ts";
import { trainWithTensorflow } from "../../shared/network/tensorflow-engine.ts";
import { initialWeights, planTraining, trainNetwork } from "../../shared/network/train.ts";
import { seededRandom } from "../../shared/numerics/random.ts";
import { diagnose } from "../mastery/classifiers.ts";
import { largestGap } from "../support/onnx.ts";
import { cpuTimed } from "./cpu-time.ts";
import { printTable } from "./harness.ts";

/** `require` also looks in NODE_PATH, so the binding can be installed anywhere. */
function nativeTensorflow() {
  try {
    return createRequire(import.meta.url)("@tensorflow/tfjs-node");
  } catch {
    console.log(
      "Skipped TensorFlow: @tensorflow/tfjs-node did not load. docs/networks.md says how to install it.",
    );
    return undefined;
  }
}

const small = dense("out", tanh(dense("hidden", input("x", ["rows", 30]), 9)), 6);
const deep = [64, 128, 256, 128, 64].reduce(
  (x, units, at) => relu(dense(`layer${at}`, x, units)),
  input("x", ["rows", 12]),
);
const recurrent = dense("out", lstm("memory", input("x", ["rows", "steps", 4]), 21), 5);
const against = (logits, loss) => loss(logits, input("targets", logits.shape));
const NETWORKS = [
  ["30-9-6", against(small, sigmoidCrossEntropy), 128, 2000],
  ["Five ReLU layers, 84,043 weights", against(dense("out", deep, 11), softmaxCrossEntropy), 100, 1000],
  ["LSTM 4-21-5, 20 steps", against(recurrent, softmaxCrossEntropy), 64, 200],
];

/** Rows of noise: a step takes as long whatever it learns. */
function job(loss, batchSize, steps) {
  const random = seededRandom("engines");
  const fill = (inputs) => {
    for (const cells of Object.values(inputs)) for (let i = 0; i < cells.length; i++) cells[i] = random();
  };
  return {
    loss,
    start: initialWeights(loss, random),
    fill,
    batchSize,
    steps,
    rate: 0.001,
    sizes: { steps: 20 },
    engine: "onnx",
  };
}

async function engines() {
  const tf = nativeTensorflow();
  const trainers = [
    trainNetwork,
    ...(tf ? [(training) => trainWithTensorflow(tf, planTraining(training))] : []),
  ];
  const rows = [];
  for (const [name, loss, batchSize, steps] of NETWORKS) {
    const [early, times] = [[], []];
    for (const train of trainers) {
      early.push(Object.values(await train(job(loss, batchSize, 5))).flatMap((values) => [...values]));
      times.push((1000 * (await cpuTimed(() => train(job(loss, batchSize, steps)))).seconds) / steps);
    }
    const peer = tf
      ? [times[1].toFixed(2), `${(times[1] / times[0]).toFixed(0)}×`, largestGap(...early).toExponential(0)]
      : ["", "", ""];
    rows.push([name, batchSize, times[0].toFixed(3), ...peer]);
  }
  const header = [
    "Network",
    "Batch",
    "onnx",
    "tensorflow",
    "Faster by",
    "Largest gap in weights after 5 steps",
  ];
  printTable("CPU milliseconds per training step", header, rows);
}

async function closedForm() {
  const rows = [];
  for (const [itemCount, skillCount, students] of [
    [30, 6, 1e6],
    [60, 12, 2e4],
    [2000, 12, 5e3],
  ]) {
    const random = seededRandom("closed form");
    const qMatrix = drawQMatrix(random, { itemCount, skillCount, maxSkills: 3 });
    const recipe = { rule: "mixed", slipAndGuess: [0.05, 0.3], correlation: 0.5 };
    const model = drawResponseModel(random, qMatrix, recipe);
    const { answers } = drawStudents(random, model, students);
    const graph = posteriorGraph(model);
    const { seconds } = await cpuTimed(() => diagnose({ graph, responseModel: model }, answers));
    rows.push([
      itemCount,
      skillCount,
      (graph.length / 1e6).toFixed(2),
      ((1e6 * seconds) / students).toFixed(2),
    ]);
  }
  printTable("The closed-form classifier", ["Items", "Skills", "File, MB", "CPU µs per student"], rows);
}

await engines();
await closedForm();
