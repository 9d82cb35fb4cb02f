import { readFileSync } from "node:fs";
import { join } from "node:path";
import { replay } from "../../shared/adaptive-testing/replay.ts";
import { rightOrWrong } from "../../shared/contracts/responses.ts";
import { masteryReplay } from "../../shared/kinds/mastery/adaptive/replay.ts";
import { nextMasteryStep } from "../../shared/kinds/mastery/adaptive/step.ts";
import { readExam } from "../../shared/kinds/mastery/data/dataset.ts";
import { selectStudents } from "../../shared/kinds/mastery/data/exam.ts";
import { drawStudents } from "../../shared/kinds/mastery/model/draw-students.ts";
import { masterySettings } from "../../shared/kinds/mastery/settings.ts";
import { drawClassroom } from "../../shared/kinds/mastery/simulation/classroom.ts";
import { ADAPTIVE_METHODS } from "../../shared/kinds/topic-bank/card.ts";
import { topicBankReplier } from "../../shared/kinds/topic-bank/replier.ts";
import { topicBankTrainer } from "../../shared/kinds/topic-bank/trainer.ts";
import { seededRandom, shuffle } from "../../shared/numerics/random.ts";
import { mean, range, standardError } from "../../shared/numerics/statistics.ts";
import { takeTest } from "../adaptive-testing/taker.ts";
import { fitMethod, openMastery, recordsOf } from "../mastery/adaptive/models.ts";
import { exampleTables, fitBank, prepareBank } from "../topic-bank/models.ts";
import { HABITS, imitation } from "../topic-bank/teachers.ts";
import { chessClass, chessSplit, readChess } from "./adaptive-chess.ts";
import { BANKS, drawClass, levelsRight } from "./adaptive-levels.ts";
import { cpuTimed } from "./cpu-time.ts";
import { printTable, publicData, quantile } from "./harness.ts";

/** The defaults were chosen on seeds from 101 up. */
const SEEDS = [1, 2, 3];

const spread = (values, decimals = 3) =>
  `${mean(values).toFixed(decimals)} (${Math.min(...values).toFixed(decimals)} to ${Math.max(...values).toFixed(decimals)})`;

async function inTurn(list, run) {
  const results = [];
  for (const each of list) results.push(await run(each));
  return results;
}

function drawBank(seed, { itemCount = 200, skillCount = 6, ...recipe }) {
  const usual = { rule: "dina", slipAndGuess: [0.05, 0.25], correlation: 0.5, studentCount: 600 };
  return drawClassroom(seededRandom(seed, "bank"), {
    qMatrix: { itemCount, skillCount, maxSkills: 3 },
    ...usual,
    ...recipe,
  });
}

/** Default settings on new students, judged against their true profiles. */
async function simulatedTest(seed, method, recipe, students, longest) {
  const { exam, truth } = drawBank(seed, recipe);
  const model = await openMastery(await fitMethod(method, exam, seed));
  const { answers, profiles } = drawStudents(seededRandom(seed, "takers"), truth, students);
  const subject = await masteryReplay(model, recordsOf(answers, exam.itemSkills.length), profiles);
  return (await replay(subject, { seed, longest })).stopping;
}

async function simulatedBanks() {
  const banks = {
    "DINA, slip and guess 0.05 to 0.25": {},
    "mixed rules, 0.05 to 0.3": { rule: "mixed", slipAndGuess: [0.05, 0.3] },
    "DINA, 0.1 to 0.2": { slipAndGuess: [0.1, 0.2] },
  };
  const rows = await inTurn(Object.entries(banks), async ([name, recipe]) => {
    const runs = await inTurn(SEEDS, (seed) => simulatedTest(seed, "bayes", recipe, 1000, 100));
    const random = runs.map(({ randomItems }) => randomItems ?? 100);
    const lengths = runs.map(({ meanItems }) => meanItems);
    const ratios = lengths.map((length, run) => length / random[run]);
    return [
      name,
      spread(runs.map(({ scores }) => scores.profiles)),
      spread(lengths, 1),
      spread(random, 0),
      spread(ratios, 2),
    ];
  });
  const header = ["Bank", "Profiles right", "Items", "Random order needs (up to 100)", "Ratio"];
  printTable("200 items, 6 skills, bayes on 600 students", header, [
    ...rows,
    ["Target", "≥ 0.90", "≤ 12", "", "≤ 0.25"],
  ]);
}

async function otherModels() {
  const cases = [
    ...["gdina", "sdcm-da-nn", "sdcm-da-svm", "bi-qnn"].map((method) => [method, 200, 6, 500]),
    ["bayes", 300, 20, 100],
    ["bayes", 600, 50, 50],
  ];
  const rows = await inTurn(cases, async ([method, itemCount, skillCount, students]) => {
    const recipe = { itemCount, skillCount, labelled: skillCount === 6 ? 150 : 0 };
    const { meanItems, scores } = await simulatedTest(SEEDS[0], method, recipe, students, 1);
    return [
      method,
      itemCount,
      skillCount,
      students,
      meanItems.toFixed(1),
      scores.profiles.toFixed(3),
      scores.skills.toFixed(3),
    ];
  });
  const header = ["Method", "Bank", "Skills", "Test takers", "Items", "Profiles right", "Skills right"];
  printTable("Other methods, and many skills", header, rows);
}

async function ecpe() {
  const folder = publicData("exams", "ecpe");
  if (!folder) return;
  const fileOf = (table) => ({ name: `${table}.csv`, bytes: readFileSync(join(folder, `${table}.csv`)) });
  const tables = { qmatrix: fileOf("qmatrix"), responses: fileOf("responses") };
  const { exam } = await readExam({ tables, batches: [], settings: masterySettings.parse({}) });
  const rows = await inTurn(["bayes", "gdina"], async (method) => {
    const halves = await inTurn(SEEDS, async (seed) => {
      const training = shuffle(seededRandom(seed, "ecpe"), range(exam.studentCount));
      const heldOut = selectStudents(exam, training.splice(0, 1000));
      const model = await openMastery(await fitMethod(method, selectStudents(exam, training), seed));
      return (
        await replay(await masteryReplay(model, recordsOf(rightOrWrong(heldOut.responses), 28)), {
          seed,
          longest: 14,
        })
      ).lengths.at(-1);
    });
    return [
      method,
      ...["adaptive", "random"].map((order) => spread(halves.map((half) => half[order].skills))),
    ];
  });
  const title = "ECPE, 1,000 held-out students: agreement per skill of 14 items with all 28";
  printTable(title, ["Method", "Adaptive order", "Random order"], [...rows, ["Target", "≥ 0.91", ""]]);
}

async function networks() {
  const datasets = await inTurn(SEEDS, async (seed) => (await prepareBank(exampleTables(), { seed })).data);
  const rows = await inTurn(ADAPTIVE_METHODS, async (method) => {
    const scores = await inTurn(datasets, async (data) =>
      topicBankTrainer.score(await fitBank(data, method, 0), data, 0),
    );
    return [
      method,
      spread(
        scores.map(({ values }) => mean(values.agreement)),
        4,
      ),
      "≥ 0.99",
    ];
  });
  const reviews = await inTurn(datasets, async (data) =>
    topicBankTrainer.review(await fitBank(data, "feed-forward"), data),
  );
  rows.push([
    "topic",
    spread(
      reviews.map(({ fit }) => fit.topicHeldOutAgreement),
      4,
    ),
    "≥ 0.95",
  ]);
  printTable(
    "Choices matched in 1,600 held-out rule-labelled trajectories",
    ["Network", "Agreement", "Target"],
    rows,
  );
}

async function chess() {
  const folder = publicData("adaptive");
  if (!folder) return;
  const data = readChess(folder);
  const splits = await inTurn(range(10), (split) => chessSplit(data, split + 1));
  const tests = {
    whole: "whole test",
    adaptive: "adaptive half",
    untimed: "adaptive half, times withheld",
    random: "random half",
    stopping: "adaptive, stopping by itself",
  };
  const rows = Object.entries(tests).map(([test, name]) => {
    const values = splits.map((split) => split[test].elo);
    const items = mean(splits.map((split) => split[test].items));
    return [name, items.toFixed(1), `${mean(values).toFixed(3)} ± ${standardError(values).toFixed(3)}`];
  });
  printTable(
    `Chess, ${data.players.length} players, 10 splits in half`,
    ["Test", "Items", "Correlation with Elo"],
    rows,
  );
}

async function topicLevels() {
  const model = await fitBank((await prepareBank(exampleTables())).data, "feed-forward");
  const on = (bank) => ({ ...model, card: { ...model.card, bank } });
  const rowOf = (name, runs) => [
    name,
    ...[0, 1].map((order) => mean(runs.map((run) => run[order])).toFixed(3)),
  ];
  const rows = await inTurn(BANKS, async (design) => {
    const classes = range(4).map((seed) => drawClass(design, seed, 1000));
    return rowOf(
      design.name,
      await inTurn(classes, ({ bank, students }) => levelsRight(on(bank), students, 1)),
    );
  });
  const folder = publicData("adaptive");
  if (folder) {
    const data = readChess(folder);
    const splits = await inTurn(range(10), (split) => chessClass(data, split + 1));
    rows.push(
      rowOf(
        "Chess, against the whole test",
        await inTurn(splits, ({ bank, students }) => levelsRight(on(bank), students, 1)),
      ),
    );
  }
  printTable("Topic levels right after 12 items", ["Bank", "Adaptive", "Random order"], rows);
}

async function teachers() {
  const rows = await inTurn(Object.entries(HABITS), async ([name, habit]) => {
    const runs = await inTurn(range(10), async (seed) =>
      Object.values(await imitation(habit, seed + 1, 100, 0.1)),
    );
    return [name, ...runs[0].map((_, at) => mean(runs.map((run) => run[at])).toFixed(2))];
  });
  printTable(
    "A simulated teacher's habit repeated in new situations, after 100 choices with a tenth of the difficulties off by one",
    ["Habit", "Difficulty", "By the rule", "End of topic", "By the rule"],
    rows,
  );
}

/** Every step of whole tests, the last included, after some to warm up. */
async function stepTimes(next, scoreOf) {
  const [warming, counted] = [500, 3000];
  const times = [];
  const timed = async (request) => {
    const start = performance.now();
    const { result, seconds } = await cpuTimed(() => next(request));
    times.push({ wall: performance.now() - start, cpu: 1000 * seconds });
    return result;
  };
  for (let student = 0; times.length < warming + counted; student++) {
    await takeTest(timed, ({ item }) => ({ score: scoreOf(student, Number(item.slice(1))) }), student);
  }
  const at = (clock, share) =>
    quantile(
      times.slice(warming).map((time) => time[clock]),
      share,
    ).toFixed(2);
  return [at("wall", 0.5), at("wall", 0.99), at("cpu", 0.99)];
}

async function speed() {
  const rows = await inTurn([6, 12, 50], async (skillCount) => {
    const { exam, truth } = drawBank(SEEDS[0], { itemCount: 1000, skillCount, studentCount: 200 });
    const model = await openMastery(await fitMethod("bayes", exam, SEEDS[0]));
    const { answers } = drawStudents(seededRandom("takers"), truth, 1000);
    const scoreOf = (student, item) => Number(answers[student * 1000 + item] > 0);
    return [
      `bayes, ${skillCount} skills`,
      ...(await stepTimes((request) => nextMasteryStep(model, request), scoreOf)),
    ];
  });
  const lines = range(1000).map((item) => `I${item},T${Math.floor(item / 50)},${1 + (item % 5)}`);
  const { data } = await prepareBank({
    bank: { name: "bank.csv", bytes: Buffer.from(["item,topic,difficulty", ...lines].join("\n")) },
  });
  const random = seededRandom("answers");
  for (const method of ADAPTIVE_METHODS) {
    const model = await fitBank(data, method);
    const times = await stepTimes(
      (request) => topicBankReplier.next(model, request),
      () => Number(random() < 0.5),
    );
    rows.push([`${method}, 20 topics`, ...times]);
  }
  printTable(
    "A warm step with 1,000 items, in ms",
    ["Model", "Median", "99th percentile", "The same in CPU time"],
    [...rows, ["Target", "", "< 5", ""]],
  );
}

const PARTS = { simulatedBanks, otherModels, ecpe, networks, teachers, topicLevels, chess, speed };
for (const [name, part] of Object.entries(PARTS)) {
  if (process.argv.length === 2 || process.argv.includes(name)) await part();
}
