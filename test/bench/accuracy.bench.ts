import { train } from "../../app/library.ts";
import { responsesOfMarks } from "../../shared/contracts/response-writer.ts";
import { datasetSheets } from "../../shared/kinds/mastery/data/sheets.ts";
import { fitBayes } from "../../shared/kinds/mastery/methods/bayes/fit.ts";
import { diagnoseWith } from "../../shared/kinds/mastery/model/run-graph.ts";
import { drawClassroom } from "../../shared/kinds/mastery/simulation/classroom.ts";
import { groupOutcomes, summarise } from "../../shared/kinds/mastery/study/results.ts";
import { drawTrial, runTrial, trialsOf } from "../../shared/kinds/mastery/study/run.ts";
import { calibrationError, scoreDiagnoses, subscores } from "../../shared/kinds/mastery/study/scores.ts";
import { seededRandom } from "../../shared/numerics/random.ts";
import { mean, range, standardError, sum } from "../../shared/numerics/statistics.ts";
import { csvBytes } from "../../shared/tables/write.ts";
import { diagnose, fitOptions, simulatedCase } from "../mastery/classifiers.ts";
import { cpuTimed } from "./cpu-time.ts";
import { printTable, publicData } from "./harness.ts";
import { contradictions, hiddenAnswerLoss, realExam } from "./real-exams.ts";

// Name parts to run only those: npm run bench -- accuracy real sizes. `skillscope study` has the papers' designs.

/** Never used while the priors were chosen. */
const SEED = 2027;
/** Of each kind of hard classroom. A default run takes some five seconds. */
const REPEATS = 4;

const fixed = (value) => value.toFixed(3);

/** A whole run with default settings, and the file that it releases. */
async function released(exam) {
  const sheets = Object.entries(datasetSheets(exam)).map(([name, sheet]) => [name, csvBytes(sheet)]);
  const { result: model, seconds } = await cpuTimed(() => train(Object.fromEntries(sheets)));
  const graph = (await model.export()).find(({ name }) => name === "model.onnx").bytes;
  return { graph, responseModel: exam, method: model.release.method, seconds };
}

async function defaults() {
  const runs = [];
  for (const trial of trialsOf({
    designs: ["hard"],
    size: "full",
    repeats: REPEATS,
  })) {
    const { exam, scored } = drawTrial(trial, SEED);
    const [limit, , bayes] = await runTrial(trial, { methods: ["bayes"], seed: SEED });
    const release = await released(exam);
    const scores = scoreDiagnoses(
      await diagnoseWith(release.graph, scored.responses, exam.skillCount),
      scored.profiles,
      exam.skillCount,
    );
    runs.push({ ...scores, method: release.method, gap: limit.par - scores.par, bayesGap: bayes.gap });
  }
  const gaps = runs.map(({ gap }) => gap);
  const others = runs.filter(({ method }) => method !== "bayes");
  printTable(
    "Hard classrooms through a default run (targets: at most 0.068 to the limit, ECE at most 0.02)",
    ["classrooms", "to limit", "standard error", "bayes alone", "ECE", "other methods released"],
    [
      [
        runs.length,
        ...[
          mean(gaps),
          standardError(gaps),
          mean(runs.map(({ bayesGap }) => bayesGap)),
          calibrationError(runs),
        ].map(fixed),
        others
          .map(({ method, gap, bayesGap }) => `${method} (${fixed(gap)} for ${fixed(bayesGap)})`)
          .join(", ") || "none",
      ],
    ],
  );
}

async function quizzes() {
  const rows = [];
  for (const design of ["classes", "points", "continuous"] as const) {
    const outcomes = [];
    for (const trial of trialsOf({
      designs: [design],
      size: "full",
      repeats: design === "continuous" ? 80 : 20,
    }))
      outcomes.push(...(await runTrial(trial, { methods: ["bayes"], seed: SEED })));
    for (const own of [...groupOutcomes(outcomes, ({ trouble }) => trouble), outcomes]) {
      const of = Object.fromEntries(summarise(own).map((summary) => [summary.method, summary]));
      const figures = [of.bayes.errors, of.subscore.errors, of.limit?.errors, of.bayes.sureErrors];
      rows.push([
        design,
        own === outcomes ? "mean" : own[0].trouble,
        ...figures.map((figure) => figure?.toFixed(3) ?? ""),
      ]);
    }
  }
  printTable(
    "Errors per skill on the class that sat the quiz (targets: 0.015 over the limit on average and 0.04 at worst; on continuous ability 15% under the percent rule, with 4% of sure calls wrong)",
    ["design", "kind", "bayes", "percent rule", "limit", "sure calls wrong"],
    rows,
  );
}

const REAL_EXAMS = [
  "ecpe",
  "fraction",
  "timss07",
  "timss11",
  "roarpa",
  "pie",
  "mdm",
  "icar16-options",
  "verbal-aggression",
  "timss07-g8-points",
];
const SAMPLES = range(6);
const publicExam = (name) => realExam(publicData("exams", name));

async function real() {
  if (!publicData("exams")) return;
  const rows = [];
  for (const name of REAL_EXAMS) {
    const [exam, runs] = [await publicExam(name), []];
    for (const sample of SAMPLES) runs.push(await hiddenAnswerLoss(exam, "bayes", SEED, sample));
    rows.push([
      name,
      mean(runs.map(({ own }) => own)),
      mean(runs.map(({ rasch }) => rasch)),
      mean(runs.map(({ fit }) => fit.degreeWeight)),
    ]);
  }
  rows.push(["mean", ...[1, 2, 3].map((column) => mean(rows.map((row) => row[column])))]);
  printTable(
    "Log-loss on a hidden quarter of new students' answers, after training on 30 (target: no worse than Rasch on average)",
    ["exam", "bayes", "Rasch", "weight of degrees"],
    rows.map(([name, ...figures]) => [name, ...figures.map(fixed)]),
  );
  const [roarpa, halves] = [await publicExam("roarpa"), []];
  for (const sample of SAMPLES) halves.push(await contradictions(roarpa, SEED, sample));
  const totals = ["calls", "found", "allowed"].map((name) =>
    Math.round(sum(halves.map((half) => half[name]))),
  );
  printTable(
    "roarpa: calls at 0.9 or 0.1 from both its odd and its even items",
    ["pairs", "contradictions", "allowed"],
    [totals],
  );
}

/** Each skill gets the cut that does best on these very students, which flatters the subscores. */
function bestCutErrors(exam, { answers, profiles }) {
  const { mastery } = subscores(exam, responsesOfMarks(answers, exam.itemSkills.length));
  const students = range(profiles.length / exam.skillCount);
  const errors = (skill, cut) =>
    mean(
      students.map((i) =>
        Number(mastery[i * exam.skillCount + skill] > cut !== profiles[i * exam.skillCount + skill] > 0),
      ),
    );
  return mean(
    range(exam.skillCount).map((skill) => Math.min(...range(41).map((cut) => errors(skill, cut / 41)))),
  );
}

async function many() {
  const rows = [];
  for (const [rule, skillCount, itemCount] of [
    ["mixed", 30, 120],
    ["dina", 30, 120],
    ["acdm", 30, 120],
    ["mixed", 50, 200],
  ] as const) {
    const qMatrix = { skillCount, itemCount, maxSkills: 3 };
    const recipe = { qMatrix, rule, slipAndGuess: [0.05, 0.25], correlation: 0.4, studentCount: 500 };
    const { exam, unseen } = simulatedCase(recipe, 3000, SEED, rule);
    const release = await released(exam);
    const scores = scoreDiagnoses(await diagnose(release, unseen.answers), unseen.profiles, skillCount);
    const [own, cut] = [1 - scores.aar, bestCutErrors(exam, unseen)];
    const fewer = `${Math.round(100 * (1 - own / cut))}%`;
    rows.push([
      `${itemCount} × ${skillCount}`,
      rule,
      release.method,
      ...[own, cut].map(fixed),
      fewer,
      fixed(calibrationError([scores])),
      release.seconds.toFixed(1),
    ]);
  }
  printTable(
    "Many skills, 500 students, no labels, default run (targets at 120 × 30: 25% fewer errors, 60 s)",
    ["items × skills", "rule", "released", "errors per skill", "best subscore cut", "fewer", "ECE", "CPU s"],
    rows,
  );
}

async function sizes() {
  const rows = [];
  const measure = async (name, exam, truth?) => {
    const { result: fit, seconds } = await cpuTimed(() => fitBayes(exam, fitOptions(SEED)));
    const { result, seconds: diagnosing } = await cpuTimed(() =>
      diagnoseWith(fit.graph, exam.responses, exam.skillCount, fit),
    );
    if (!result.mastery.every(Number.isFinite)) throw new Error(`${name} has a mastery that is not a number`);
    const [low, high] = [fit.intervals.low.flat(), fit.intervals.high.flat()];
    const covered = truth?.chances
      .flat()
      .map((chance, at) => Number(low[at] <= chance && chance <= high[at]));
    const size = `${exam.studentCount} × ${exam.itemSkills.length} × ${exam.skillCount}`;
    rows.push([
      name,
      size,
      seconds.toFixed(2),
      diagnosing.toFixed(2),
      covered ? mean(covered).toFixed(2) : "",
    ]);
  };
  for (const [studentCount, itemCount, skillCount] of [
    [30, 30, 6],
    [150, 30, 6],
    [5000, 40, 10],
    [100_000, 30, 6],
    [1_000_000, 30, 6],
  ]) {
    const recipe = { rule: "mixed", slipAndGuess: [0.05, 0.25], correlation: 0.4, studentCount } as const;
    const { exam, truth } = drawClassroom(seededRandom(SEED), {
      ...recipe,
      qMatrix: { itemCount, skillCount, maxSkills: 3 },
    });
    await measure("simulated", exam, truth);
  }
  for (const name of publicData("exams") ? ["ecpe", "timss07", "timss11"] : [])
    await measure(name, await publicExam(name));
  printTable(
    "One fit of bayes",
    ["exam", "students × items × skills", "fit, CPU s", "diagnosing them, CPU s", "95% intervals that cover"],
    rows,
  );
}

const asked = process.argv.slice(2);
for (const [name, part] of Object.entries({ quizzes, real, sizes, many, defaults })) {
  if (asked.length === 0 || asked.includes(name)) await part();
}
