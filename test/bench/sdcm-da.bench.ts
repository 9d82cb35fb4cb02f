import { dirname } from "node:path";
import { augmentFromLabels, labelsOnly } from "../../shared/kinds/mastery/methods/sdcm-da/augment.ts";
import { fitSdcmNetwork } from "../../shared/kinds/mastery/methods/sdcm-da/network.ts";
import { fitSdcmSvm } from "../../shared/kinds/mastery/methods/sdcm-da/svm.ts";
import { mean, range, standardError } from "../../shared/numerics/statistics.ts";
import {
  accuracy,
  agreement,
  ecpeClass,
  fitOptions,
  GOOD_ITEMS,
  MEDIUM_ITEMS,
  simulatedCase,
} from "../mastery/classifiers.ts";
import { cpuTimed } from "./cpu-time.ts";
import { hasR, printTable, publicData, scratch, timeR } from "./harness.ts";

const REPLICATIONS = 50;
const ECPE_SEEDS = 20;
const RACES = 5;

const METHODS = {
  "sdcm-da-nn": [fitSdcmNetwork, augmentFromLabels],
  "sdcm-da-svm": [fitSdcmSvm, augmentFromLabels],
  "labels-only-nn": [fitSdcmNetwork, labelsOnly],
  "labels-only-svm": [fitSdcmSvm, labelsOnly],
};

const CELLS = [
  ["medium items, 100 labelled, 40% wrong", MEDIUM_ITEMS, { "sdcm-da-nn": "0.64", "labels-only-nn": "0.11" }],
  [
    "good items, 150 labelled, 50% wrong",
    GOOD_ITEMS,
    { "sdcm-da-nn": "0.93", "sdcm-da-svm": "0.90", "labels-only-nn": "0.17" },
  ],
];

/** Prints the CPU seconds of each peer, then the profiles that each gives the unseen students. */
const PEERS = `
  suppressMessages({ library(nnet); library(e1071) })
  read <- function(name) as.matrix(read.csv(file.path(commandArgs(TRUE)[1], name), header = FALSE))
  x <- read("answers.csv"); y <- (read("labels.csv") + 1) / 2; unseen <- read("unseen.csv"); q <- read("q.csv") == 1
  seconds <- function(work) sum(system.time(work)[1:2])
  set.seed(1)
  cat(seconds(network <- nnet(x, y, size = 9, trace = FALSE)), "")
  cat(seconds(svms <- lapply(1:ncol(q), function(k) svm(x[, q[, k]], factor(y[, k]), kernel = "linear", cost = 0.001))))
  cat("\\n"); cat(t(predict(network, unseen) > 0.5) * 1)
  cat("\\n"); cat(t(sapply(1:ncol(q), function(k) predict(svms[[k]], unseen[, q[, k]]) == "1")) * 1)`;

async function score(method, { exam, unseen }, seed) {
  const [classifier, makeRows] = METHODS[method];
  const options = fitOptions("bench", seed);
  return accuracy(await classifier(makeRows(exam, options.random), options), unseen);
}

async function publishedCells() {
  const rows = [];
  for (const [condition, recipe, published] of CELLS) {
    const cases = range(REPLICATIONS).map((seed) => simulatedCase(recipe, 5000, "bench", seed));
    for (const method of Object.keys(METHODS)) {
      const scores = [];
      for (const [seed, one] of cases.entries()) scores.push(await score(method, one, seed));
      const pars = scores.map(({ par }) => par);
      const par = `${mean(pars).toFixed(3)} ± ${standardError(pars).toFixed(3)}`;
      rows.push([
        condition,
        method,
        par,
        published[method] ?? "",
        mean(scores.map(({ aar }) => aar)).toFixed(3),
      ]);
    }
  }
  printTable(
    `The paper's cells, ${REPLICATIONS} replications`,
    ["Condition", "Method", "PAR", "Published", "AAR"],
    rows,
  );
}

async function realExam() {
  const folder = publicData("exams");
  if (!folder) return;
  const ecpe = await ecpeClass(dirname(folder));
  const rows = [];
  for (const method of Object.keys(METHODS)) {
    const aars = [];
    for (const seed of range(ECPE_SEEDS)) aars.push((await score(method, ecpe, seed)).aar);
    const target = { "sdcm-da-nn": "0.86", "sdcm-da-svm": "0.84" }[method] ?? "";
    rows.push([method, mean(aars).toFixed(3), Math.min(...aars).toFixed(3), target]);
  }
  printTable(
    `ECPE from 100 labelled students, ${ECPE_SEEDS} seeds`,
    ["Method", "Agreement per skill", "Worst", "Target"],
    rows,
  );
}

function csv(values, width) {
  return `${range(values.length / width)
    .map((row) => values.slice(row * width, (row + 1) * width).join())
    .join("\n")}\n`;
}

/** Both sides get the same augmented rows, and are timed from rows in memory to a fitted model. */
async function race(seed) {
  const { exam, unseen } = simulatedCase(MEDIUM_ITEMS, 5000, "race", seed);
  const options = fitOptions("race", seed);
  const rows = augmentFromLabels(exam, options.random);
  const folder = scratch.write("race", {
    "answers.csv": csv(rows.answers, 30),
    "labels.csv": csv(rows.labels, 6),
    "unseen.csv": csv(unseen.answers, 30),
    "q.csv": csv(
      exam.itemSkills.flatMap((skills) => range(6).map((skill) => Number(skills.includes(skill)))),
      6,
    ),
  });
  const [times, ...profiles] = timeR(PEERS, folder)
    .stdout.split("\n")
    .map((line) => line.split(" ").map(Number));
  const results = [];
  for (const [at, classifier] of [fitSdcmNetwork, fitSdcmSvm].entries()) {
    const { result, seconds } = await cpuTimed(() => classifier(rows, options));
    const { par } = await accuracy(result, unseen);
    results.push({
      seconds,
      par,
      peerSeconds: times[at],
      peerPar: agreement(profiles[at], unseen.profiles, 6).par,
    });
  }
  return results;
}

async function besideR() {
  if (!hasR("nnet", "e1071")) return;
  const races = [];
  for (const seed of range(RACES)) races.push(await race(seed));
  const rows = [
    ["Network", "nnet", "10×"],
    ["Six SVMs", "e1071", "20×"],
  ].map(([name, peer, target], at) => {
    const of = (key) => mean(races.map((results) => results[at][key]));
    const figures = ["seconds", "par", "peerSeconds", "peerPar"].map((key) => of(key).toFixed(3));
    return [
      name,
      ...figures.toSpliced(2, 0, peer),
      `${(of("peerSeconds") / of("seconds")).toFixed(0)}×`,
      target,
    ];
  });
  const header = ["Classifier", "CPU s", "PAR", "Peer", "Peer's CPU s", "Peer's PAR", "Faster by", "Target"];
  printTable(`10,000 augmented rows, mean of ${RACES} exams`, header, rows);
}

// The race goes first, so that its times include loading onnxruntime and compiling the code.
await besideR();
await publishedCells();
await realExam();
