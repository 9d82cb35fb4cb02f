import { readFileSync } from "node:fs";
import { join } from "node:path";
import { datasetSheets } from "../../shared/kinds/mastery/data/sheets.ts";
import { fitClassical } from "../../shared/kinds/mastery/methods/classical/fit.ts";
import { range } from "../../shared/numerics/statistics.ts";
import { csvBytes } from "../../shared/tables/write.ts";
import { publicExam, RULES, simulated } from "../mastery/classical/exams.ts";
import { fitOptions } from "../mastery/classifiers.ts";
import { hasR, medianRun, printTable, publicData, scratch, timeCli, timeR } from "./harness.ts";

// The classical fits: their likelihoods beside R's GDINA, and whole commands beside R's CDM.

const CDM_FIT = `
  folder <- commandArgs(TRUE)[1]
  read <- function(name) as.matrix(read.csv(file.path(folder, name))[, -1])
  fit <- CDM::gdina(read("responses.csv"), read("qmatrix.csv"), progress = FALSE)
  cat(sprintf("%.2f %.3f", fit$loglike, sum(proc.time()[1:2])))`;

async function likelihoodRow(name) {
  const { exam } = await publicExam(publicData("exams", name));
  const { models } = JSON.parse(readFileSync(publicData("reference", name, "reference.json"), "utf8"));
  const cells = [];
  for (const rule of RULES) {
    const found = [];
    for (const seed of range(5)) {
      found.push((await fitClassical(rule, exam, fitOptions("bench", seed))).fit.logLikelihood);
    }
    cells.push(`${Math.min(...found).toFixed(2)} (${models[rule.toUpperCase()].logLik.toFixed(2)})`);
  }
  return [name, ...cells];
}

function simulatedFolder(name, size) {
  const sheets = datasetSheets(simulated(size, "speed", name).exam);
  return scratch.write(name, {
    "qmatrix.csv": csvBytes(sheets.qmatrix),
    "responses.csv": csvBytes(sheets.responses),
  });
}

function speedRow([work, folder, target], withR) {
  const store = (repeat) => ["--store", join(scratch.path("stores"), `${target}-${repeat}`), "--json"];
  const ours = medianRun(3, (repeat) =>
    timeCli("train", folder, "--name", "exam", "--method", "gdina", ...store(repeat)),
  );
  const { logLikelihood } = JSON.parse(timeCli("inspect", "exam", ...store(0)).stdout).release.fit;
  const own = [work, `${ours.seconds.toFixed(2)} / ${ours.cpuSeconds.toFixed(2)}`, logLikelihood.toFixed(2)];
  if (!withR) return [...own, "", "", "", target];
  const { seconds, stdout } = timeR(CDM_FIT, folder);
  const [theirs, cpuSeconds] = stdout.trim().split(/\s+/).slice(-2).map(Number);
  const ratios = `${(seconds / ours.seconds).toFixed(1)} / ${(cpuSeconds / ours.cpuSeconds).toFixed(1)}`;
  return [...own, `${seconds.toFixed(1)} / ${cpuSeconds.toFixed(1)}`, theirs.toFixed(2), ratios, target];
}

const ecpe = publicData("exams", "ecpe");
if (ecpe) {
  const rows = [];
  for (const name of ["ecpe", "mdm", "pie", "dtmr", "fraction"]) rows.push(await likelihoodRow(name));
  printTable(
    "Log-likelihood: the lowest of five seeds (the best that R's GDINA found)",
    ["Exam", ...RULES],
    rows,
  );
}

const withR = hasR("CDM");
const works = [
  ...(ecpe ? [["ECPE", ecpe, 5.5]] : []),
  [
    "100,000 × 30, 6 skills",
    simulatedFolder("long", { studentCount: 100_000, itemCount: 30, skillCount: 6 }),
    12,
  ],
  [
    "5,000 × 40, 10 skills",
    simulatedFolder("wide", { studentCount: 5000, itemCount: 40, skillCount: 10 }),
    15,
  ],
];
printTable(
  "`train --method gdina` beside CDM::gdina at its defaults: whole processes, wall / CPU seconds",
  ["Exam", "Skillscope", "Log-likelihood", "CDM", "Log-likelihood", "Times faster", "Target"],
  works.map((work) => speedRow(work, withR)),
);
