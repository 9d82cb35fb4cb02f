import { dirname } from "node:path";
import { fitBiQnn } from "../../shared/kinds/mastery/methods/bi-qnn/fit.ts";
import { posteriorGraph } from "../../shared/kinds/mastery/model/posterior-graph.ts";
import { mean, range } from "../../shared/numerics/statistics.ts";
import { accuracy, ecpeClass, fitOptions, simulatedCase, withoutLabels } from "../mastery/classifiers.ts";
import { printTable, publicData } from "./harness.ts";

const REPLICATIONS = 10;
const usual = {
  qMatrix: { itemCount: 30, skillCount: 5, maxSkills: 3 },
  rule: "gdina",
  slipAndGuess: [0.05, 0.25],
  correlation: 0.5,
  studentCount: 100,
  labelled: 100,
};
const EXAMS = {
  "Like the pre-training": usual,
  "The same, 10% of labels flipped": { ...usual, rater: { falseMastered: 0.1, falseNotMastered: 0.1 } },
  "DINA items": { ...usual, rule: "dina" },
  "80% have mastered each skill": { ...usual, masteryShare: [0.8, 0.8] },
  "10% of the Q-matrix wrong": { ...usual, wrongEntries: 0.1 },
};

async function row(name, makeCase) {
  const columns = [[], [], []];
  for (const seed of range(REPLICATIONS)) {
    const { exam, truth, unseen } = makeCase(seed);
    const fits = [
      await fitBiQnn(withoutLabels(exam), fitOptions("bench", seed)),
      await fitBiQnn(exam, fitOptions("bench", seed)),
    ];
    if (truth) fits.push({ graph: posteriorGraph(truth), responseModel: truth });
    for (const [at, fit] of fits.entries()) columns[at].push((await accuracy(fit, unseen)).aar);
  }
  return [name, ...columns.map((aars) => (aars.length > 0 ? mean(aars).toFixed(3) : ""))];
}

const rows = [];
for (const [name, recipe] of Object.entries(EXAMS))
  rows.push(await row(name, (seed) => simulatedCase(recipe, 3000, "bench", seed)));
const folder = publicData("exams");
if (folder) {
  const ecpe = await ecpeClass(dirname(folder));
  rows.push(await row("ECPE, against the reference fit", () => ecpe));
}
printTable(
  `Bi-QNN: skills right for new students, ${REPLICATIONS} replications`,
  ["Exam", "No labels", "100 labelled", "True model"],
  rows,
);
