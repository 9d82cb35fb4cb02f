// npm run bench -- grades [accuracy] [release] [midterm] [speed] [paper]
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { adapcTraining } from "../../shared/kinds/grades/methods/adapc.ts";
import { bestSample } from "../../shared/kinds/grades/methods/sample.ts";
import { gradesReplier } from "../../shared/kinds/grades/replier.ts";
import { gradesTrainer } from "../../shared/kinds/grades/trainer.ts";
import { closeModel } from "../../shared/network/session.ts";
import { trainNetwork } from "../../shared/network/train.ts";
import { seededRandom, shuffle } from "../../shared/numerics/random.ts";
import { mean, range, sum } from "../../shared/numerics/statistics.ts";
import { gradebookFile, simulatedStudents } from "../grades/simulated-gradebook.ts";
import { fitted, released } from "../support/released.ts";
import { cpuTimed } from "./cpu-time.ts";
import { midterm } from "./grades-midterm.ts";
import { printTable, publicData, scratch, timeCli } from "./harness.ts";

const SPLITS = 30;
const TRAINING_STUDENTS = 80;
/** With the best exact share that ridge, ordinal regression or a small ADAPC network reached outside this project's code. */
const GRADEBOOKS = [
  { name: "western", baseline: 0.91, settings: { gradeStep: 10 } },
  { name: "oulad-bbb-2013j", baseline: 0.77 },
  { name: "oulad-ccc-2014j", baseline: 0.93 },
  { name: "uci-mat", baseline: 0.38 },
];

const exactShare = ({ students }) => mean(students.map(({ difference }) => Number(difference === 0)));
const rangeShare = ({ students }) => mean(students.map(({ outsideRange }) => Number(outsideRange === false)));

async function scoresOnSplit(text, settings, split, predict) {
  const [header, ...rows] = text.trim().split(/\r?\n/);
  shuffle(seededRandom("held out", split), rows);
  const fileOf = (part) => ({ name: "gradebook.csv", bytes: Buffer.from([header, ...part].join("\n")) });
  const [training, query] = [
    fileOf(rows.slice(0, TRAINING_STUDENTS)),
    { file: fileOf(rows.slice(TRAINING_STUDENTS)) },
  ];
  const reply = await predict(training, settings, query);
  return [exactShare(reply), mean(reply.students.map(({ confidence }) => confidence)), rangeShare(reply)];
}

async function byDefaultMethod(training, settings, query) {
  const { model } = await fitted(gradesTrainer, training, "average", settings);
  const reply = await gradesReplier.reply(model, query);
  await closeModel(model);
  return reply.json();
}

const accuracy = () => exactGrades("`average`", byDefaultMethod);
const release = () =>
  exactGrades("Released", async (training, settings, query) =>
    (await released(training, settings)).ask(query),
  );

async function exactGrades(heading, predict) {
  const simulated = gradebookFile(simulatedStudents("report", 580)).bytes.toString();
  const books = GRADEBOOKS.flatMap((book) => {
    const path = publicData("gradebooks", `${book.name}.csv`);
    return path ? [{ ...book, text: readFileSync(path, "utf8") }] : [];
  });
  const rows = [];
  for (const { name, baseline, settings, text } of [
    ...books,
    { name: "simulated, the paper's shape", text: simulated },
  ]) {
    const splits = [];
    for (const split of range(SPLITS)) splits.push(await scoresOnSplit(text, settings, split, predict));
    const means = splits[0].map((_, column) => mean(splits.map((scores) => scores[column])).toFixed(3));
    rows.push([name, ...means, baseline ? (baseline - 0.02).toFixed(2) : ""]);
  }
  printTable(
    `Exact grades of all other students, from ${TRAINING_STUDENTS}; mean of ${SPLITS} splits`,
    ["Gradebook", heading, "Its stated probability", "In its likely range", "Target"],
    rows,
  );
}

function commands(name, students, ...options) {
  const folder = scratch.write(name, {
    "gradebook.csv": gradebookFile(simulatedStudents(1, students)).bytes,
  });
  return timeCli("train", folder, "--store", scratch.path("store"), ...options);
}

const timing = (work, run) => [
  work,
  run.seconds.toFixed(1),
  run.cpuSeconds.toFixed(1),
  run.megabytes.toFixed(0),
];
const TIMING = ["Work", "Seconds", "CPU seconds", "Peak MB"];

function speed() {
  const rows = [80, 800, 8000].map((count) =>
    timing(`train, ${count} students`, commands(`class${count}`, count)),
  );
  for (const count of [10_000, 100_000]) {
    scratch.write("new", { "marks.csv": gradebookFile(simulatedStudents(2, count)).bytes });
    const files = [scratch.path("new", "marks.csv"), "--out", scratch.path("new", "grades.csv")];
    rows.push(
      timing(
        `grade, ${count} students`,
        timeCli("grade", "class80", ...files, "--store", scratch.path("store")),
      ),
    );
  }
  printTable("Whole commands, 12 categories (target: train on 80 students in under 10 s)", TIMING, rows);
}

/** The same layers, loss and Adam through the Layers API, on rows that are already in memory. */
async function tfjsEpoch(tf, training, rows, width) {
  const inputs = { features: new Float32Array(rows * width), targets: new Float32Array(rows * 11) };
  training.fill(inputs, rows);
  const [x, y] = [
    tf.tensor2d(inputs.features, [rows, width]).slice([0, 0], [rows, 12]),
    tf.tensor2d(inputs.targets, [rows, 11]),
  ];
  const hidden = [64, 128, 256, 128, 64].map((units, index) =>
    tf.layers.dense({ units, activation: "relu", ...(index === 0 && { inputShape: [12] }) }),
  );
  const model = tf.sequential({ layers: [...hidden, tf.layers.dense({ units: 11, activation: "softmax" })] });
  model.compile({ optimizer: "adam", loss: "categoricalCrossentropy" });
  return timed(() => model.fit(x, y, { batchSize: 100, epochs: 1, verbose: 0 }));
}

async function timed(work) {
  const start = performance.now();
  const { seconds } = await cpuTimed(work);
  return [((performance.now() - start) / 1000).toFixed(1), seconds.toFixed(1)];
}

async function paper() {
  const whole = commands("paper", 80, "--method", "adapc", "--network", "paper");
  scratch.write("new", { "class.csv": gradebookFile(simulatedStudents(3, 1000)).bytes });
  const reply = timeCli(
    "grade",
    "paper",
    scratch.path("new", "class.csv"),
    "--store",
    scratch.path("store"),
    "--json",
  );
  const exact = exactShare(JSON.parse(reply.stdout)).toFixed(3);
  printTable(
    "The paper's network, 14 epochs of 560,000 rows (target: under 500 MB)",
    [...TIMING, "Exact"],
    [[...timing("train", whole), exact]],
  );

  const { sample } = bestSample(simulatedStudents(1, 80), 11);
  const training = adapcTraining(sample, { network: "paper", epochs: 1, engine: "onnx" }, seededRandom(1));
  const weights = sum(Object.values(training.start).map((values) => values.length));
  const rows = [["Skillscope", ...(await timed(() => trainNetwork(training)))]];
  const tf = nativeTensorflow();
  if (tf) rows.push(["tfjs-node", ...(await tfjsEpoch(tf, training, 560_000, sample.features.length))]);
  printTable(
    `One epoch, ${weights} weights (target: twice as fast as tfjs-node)`,
    ["Engine", "Seconds", "CPU seconds"],
    rows,
  );
}

function nativeTensorflow() {
  try {
    return createRequire(import.meta.url)("@tensorflow/tfjs-node");
  } catch {
    console.log("Skipped tfjs-node: @tensorflow/tfjs-node is not installed, or its binding does not load.");
    return undefined;
  }
}

const asked = process.argv.slice(2);
for (const [name, part] of Object.entries({ accuracy, release, midterm, speed, paper })) {
  if (asked.length === 0 || asked.includes(name)) await part();
}
