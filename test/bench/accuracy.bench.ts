import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { train } from "../../app/library.ts";
import { selectStudents } from "../../shared/kinds/mastery/data/exam.ts";
import { readQMatrix } from "../../shared/kinds/mastery/data/qmatrix-file.ts";
import { datasetSheets } from "../../shared/kinds/mastery/data/sheets.ts";
import { fitBayes } from "../../shared/kinds/mastery/methods/bayes/fit.ts";
import { methodNamed } from "../../shared/kinds/mastery/methods/methods.ts";
import { drawClassroom } from "../../shared/kinds/mastery/simulation/classroom.ts";
import { drawTrial, runTrial, trialsOf } from "../../shared/kinds/mastery/study/run.ts";
import { calibrationError, scoreDiagnoses, subscores } from "../../shared/kinds/mastery/study/scores.ts";
import { seededRandom, shuffle } from "../../shared/numerics/random.ts";
import { mean, range, standardError } from "../../shared/numerics/statistics.ts";
import { readResponses } from "../../shared/tables/responses.ts";
import { readTable } from "../../shared/tables/table.ts";
import { csvBytes } from "../../shared/tables/write.ts";
import { agreement, diagnose, fitOptions, simulatedCase } from "../mastery/classifiers.ts";
import { cpuTimed } from "./cpu-time.ts";
import { printTable, publicData } from "./harness.ts";

// Name parts to run only those: npm run bench -- accuracy real sizes. `skillscope study` has the papers' designs.

/** Never used while the priors were chosen. */
const SEED = 2027;
/** Of each kind of hard classroom. A default run takes some five seconds. */
const REPEATS = 4;

const fixed = (value) => value.toFixed(3);
const fileAt = (path) => ({ name: basename(path), bytes: readFileSync(path) });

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
    const { exam, unseen } = drawTrial(trial, SEED);
    const [limit, , bayes] = await runTrial(trial, { methods: ["bayes"], seed: SEED });
    const release = await released(exam);
    const scores = scoreDiagnoses(await diagnose(release, unseen.answers), unseen.profiles, exam.skillCount);
    runs.push({ ...scores, method: release.method, gap: limit.par - scores.par, bayesGap: bayes.gap });
  }
  const gaps = runs.map(({ gap }) => gap);
  const others = runs.filter(({ method }) => method !== "bayes");
  printTable(
    "Hard classrooms through a default run (targets: at most 0.06 to the limit, ECE at most 0.02)",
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

async function publicExam(name) {
  const { items, skills, itemSkills } = await readQMatrix(fileAt(publicData("exams", name, "qmatrix.csv")));
  const { ids, answers } = await readResponses(fileAt(publicData("exams", name, "responses.csv")), { items });
  const labels = new Int8Array(ids.length * skills.length);
  return { skillCount: skills.length, itemSkills, studentCount: ids.length, answers, labels };
}

/** Fits 40 students, and scores all the others. */
async function sampleAgreement(method, exam, reference, sample) {
  const order = shuffle(seededRandom(SEED, sample), range(exam.studentCount));
  const fit = await methodNamed(method).fit(
    selectStudents(exam, order.slice(0, 40)),
    fitOptions(SEED, sample),
  );
  const others = order.slice(40);
  const { mastery } = await diagnose(fit, selectStudents(exam, others).answers);
  const truth = others.flatMap((student) => reference[student].slice(1).map((cell) => Number(cell) - 0.5));
  return agreement(
    mastery.map((probability) => probability - 0.5),
    truth,
    exam.skillCount,
  ).aar;
}

async function real() {
  if (!publicData("exams")) return;
  const methods = ["bayes", "bi-qnn", "gdina", "dina", "dino", "acdm"];
  const rows = [];
  for (const [name, samples] of Object.entries({ ecpe: 60, fraction: 12, dtmr: 12, pie: 12, mdm: 12 })) {
    const exam = await publicExam(name);
    const reference = (await readTable(fileAt(publicData("reference", name, "reference-mastery.csv")))).rows;
    const cells = [];
    for (const method of methods) {
      const shares = [];
      for (const sample of range(samples))
        shares.push(await sampleAgreement(method, exam, reference, sample));
      cells.push(`${fixed(mean(shares))} (${Math.min(...shares).toFixed(2)})`);
    }
    rows.push([name, samples, ...cells]);
  }
  const title =
    "From 40 students without labels: mean (worst) agreement per skill with the fit of all students";
  printTable(`${title}. Target on ecpe: 0.88 (0.78)`, ["exam", "samples", ...methods], rows);
}

/** Each skill gets the cut that does best on these very students, which flatters the subscores. */
function bestCutErrors(exam, { answers, profiles }) {
  const { mastery } = subscores(exam, answers);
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
    const { result, seconds: diagnosing } = await cpuTimed(() => diagnose(fit, exam.answers));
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
for (const [name, part] of Object.entries({ sizes, real, many, defaults })) {
  if (asked.length === 0 || asked.includes(name)) await part();
}
