// npm run bench -- bloom [accuracy] [forms] [exams] [speed] [large [questions]]
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { replyWithoutDataset } from "../../shared/kinds/bloom/built-in.ts";
import { isFlagged } from "../../shared/kinds/bloom/coach.ts";
import { tagAll } from "../../shared/kinds/bloom/data.ts";
import { readPool } from "../../shared/kinds/bloom/questions.ts";
import { bloomReplier } from "../../shared/kinds/bloom/replier.ts";
import { bloomTrainer } from "../../shared/kinds/bloom/trainer.ts";
import { closeModel, openModel } from "../../shared/network/session.ts";
import { randomIndex, seededRandom, shuffle } from "../../shared/numerics/random.ts";
import { mean, range } from "../../shared/numerics/statistics.ts";
import { readTable } from "../../shared/tables/table.ts";
import { CLI } from "../support/cli.ts";
import { fitted, prepared } from "../support/released.ts";
import { BASELINE, printTable, publicData, scratch, timeBuild, timeCli } from "./harness.ts";

const SEEDS = [1, 2, 3];
const fileAt = (path) => ({ name: "questions.csv", bytes: readFileSync(path) });
const share = (questions, holds) => mean(questions.map((question) => Number(holds(question))));
const agreement = (questions) => share(questions, ({ level, intended }) => level === intended);

/** Every question, tagged by the model of the other four folds. The folds are the trainer's own. */
async function crossValidated(file, method, settings) {
  const { data } = await prepared(bloomTrainer, file, settings);
  const tagged = [];
  for (const fold of new Set(data.folds)) {
    const model = await openModel(await bloomTrainer.fit(data, { method, fold }));
    const held = data.questions.filter((_, row) => data.folds[row] === fold);
    const questions = held.map(({ text, level }) => ({ text, intended: level + 1 }));
    tagged.push(...(await bloomReplier.reply(model, { json: { questions } })).json().questions);
    await closeModel(model);
  }
  return tagged;
}

async function transferred(from, to, method, settings) {
  const { model } = await fitted(bloomTrainer, from, method, settings);
  return (await bloomReplier.reply(model, { file: to }).finally(() => closeModel(model))).json().questions;
}

async function accuracy() {
  const paths = ["yahya600.csv", "scaria2024.csv"].map((name) => publicData("bloom", name));
  if (paths.includes(undefined)) return;
  const [yahya, scaria] = paths.map(fileAt);
  const builtIn =
    (file) =>
    async (_, { levels }) =>
      (await replyWithoutDataset({ file, options: { levels } })).json().questions;
  const trials = [
    ["yahya600, 5-fold", "0.84", (method, settings) => crossValidated(yahya, method, settings)],
    ["scaria2024, 5-fold", "0.82", (method, settings) => crossValidated(scaria, method, settings)],
    [
      "yahya600 to scaria2024",
      "the prior's",
      (method, settings) => transferred(yahya, scaria, method, settings),
    ],
    [
      "scaria2024 to yahya600",
      "the prior's",
      (method, settings) => transferred(scaria, yahya, method, settings),
    ],
    ["no dataset, yahya600", "0.60", builtIn(yahya)],
    ["no dataset, scaria2024", "", builtIn(scaria)],
  ];
  const [rows, coaching] = [[], []];
  for (const [name, target, run] of trials) {
    const overSeeds = async (method) => {
      const tagged = [];
      for (const seed of SEEDS) tagged.push(...(await run(method, { seed })));
      return tagged;
    };
    const six = await overSeeds("linear");
    const merged = [
      agreement(await run("linear", { levels: 4 })),
      agreement(await run("linear", { levels: 2 })),
    ];
    const bayes = name.startsWith("no dataset") ? "" : agreement(await overSeeds("naive-bayes")).toFixed(3);
    rows.push([name, agreement(six).toFixed(3), target, ...merged.map((value) => value.toFixed(3)), bayes]);
    const wrongAims = six.flatMap((question) =>
      question.probabilities
        .filter((_, index) => index + 1 !== question.intended)
        .map((chance) => !question.unfamiliar && isFlagged(question.confidence, chance)),
    );
    const shares = [
      mean(six.map(({ confidence }) => confidence)),
      share(six, ({ flagged }) => flagged),
      share(wrongAims, Boolean),
      share(six, ({ unsure }) => unsure),
      agreement(six.filter(({ unsure, unfamiliar }) => !unsure && !unfamiliar)),
    ];
    coaching.push([name, ...shares.map((value) => value.toFixed(3))]);
  }
  printTable(
    `Accuracy; six levels are the mean of ${SEEDS.length} seeds`,
    ["Trial", "Six levels", "Target", "Four", "Two", "Naive Bayes, six"],
    rows,
  );
  printTable(
    "The coach, at six levels",
    ["Trial", "Stated probability", "Flagged, aim right", "Flagged, aim wrong", "Unsure", "Right when sure"],
    coaching,
  );
}

/** The prior on model-labelled questions: those that shaped it, and those written beforehand and kept apart. */
async function forms() {
  const rows = [];
  for (const set of ["check", "shaping"]) {
    const file = fileAt(`test/fixtures/bloom/${set}.csv`);
    const formsOf = (await readTable(file)).rows.map(([form]) => form);
    const { questions } = (await replyWithoutDataset({ file })).json();
    for (const form of new Set(formsOf)) {
      const own = questions.filter((_, row) => formsOf[row] === form);
      const sure = own.filter(({ unsure, unfamiliar }) => !unsure && !unfamiliar);
      const shares = [
        agreement(own),
        share(own, ({ flagged }) => flagged),
        1 - sure.length / own.length,
        agreement(sure),
      ];
      rows.push([set, form, own.length, ...shares.map((value) => value.toFixed(2))]);
    }
  }
  const header = [
    "Set",
    "Form",
    "Questions",
    "Right",
    "Flagged, aim right",
    "Unsure or unfamiliar",
    "Right when sure",
  ];
  printTable("Forms of question, without a dataset", header, rows);
}

/** A short file says less of how familiar it is. The pool is four folds, and the files come from the fifth or elsewhere. */
async function exams() {
  const paths = ["yahya600.csv", "scaria2024.csv"].map((name) => publicData("bloom", name));
  if (paths.includes(undefined)) return;
  const pools = await Promise.all(
    paths.map(async (path) => (await prepared(bloomTrainer, fileAt(path))).data),
  );
  const sizes = [1, 10, 30, 2000];
  const rows = [];
  for (const [source, data] of pools.entries()) {
    const tagged = { own: sizes.map(() => []), other: sizes.map(() => []), unweighted: [] };
    for (const fold of range(data.heldFolds)) {
      const model = await openModel(await bloomTrainer.fit(data, { method: "linear", fold }));
      const partOf = ({ questions, folds }) =>
        shuffle(
          seededRandom(fold),
          questions.filter((_, row) => folds[row] === fold),
        );
      for (const [kind, part] of [
        ["own", partOf(data)],
        ["other", partOf(pools[1 - source])],
      ]) {
        for (const [at, size] of sizes.entries()) {
          for (let start = 0; start < part.length; start += size)
            tagged[kind][at].push(...(await tagAll(model, part.slice(start, start + size))));
        }
      }
      tagged.unweighted.push(
        ...(await tagAll({ ...model, card: { ...model.card, reach: undefined } }, partOf(data))),
      );
      await closeModel(model);
    }
    const figures = (lists) => lists.map((list) => agreement(list).toFixed(3));
    rows.push([basename(paths[source]), "its own", ...figures([...tagged.own, tagged.unweighted])]);
    rows.push([basename(paths[source]), "the other", ...figures(tagged.other), ""]);
  }
  printTable(
    "Accuracy by the length of the file",
    ["Pool", "Source", "1", "10", "30", "A fold", "Unweighted"],
    rows,
  );
}

/** Different questions of about 25 words: two of the example's, and a made-up term. */
async function questionsFile(name, count) {
  const { questions } = await readPool(fileAt("examples/questions/questions.csv"));
  const random = seededRandom(name);
  const pick = () => questions[randomIndex(random, questions.length)];
  const term = () => String.fromCharCode(...range(7).map(() => 97 + randomIndex(random, 26)));
  const rows = range(count).map((id) => {
    const [first, second] = [pick(), pick()];
    return `${id},"${first.text} ${term()}. ${second.text}",${Math.max(first.level, second.level)}`;
  });
  return scratch.write(name, { "questions.csv": ["id,text,level", ...rows].join("\n") });
}

async function speed() {
  const rows = [];
  const time = (work, ...args) => {
    const { seconds, cpuSeconds, megabytes } = timeCli(...args, "--store", scratch.path("store"));
    rows.push([work, seconds.toFixed(1), cpuSeconds.toFixed(1), megabytes.toFixed(0)]);
  };
  for (const count of [600, 6000])
    time(`train, ${count} questions`, "train", await questionsFile(`pool${count}`, count));
  for (const count of [10_000, 100_000]) {
    const tag = [
      "bloom",
      `${await questionsFile(`new${count}`, count)}/questions.csv`,
      "--out",
      scratch.path("levels.csv"),
    ];
    time(`bloom, ${count} questions`, ...tag);
    time("the same with a dataset", ...tag, "--dataset", "pool600");
  }
  printTable(
    "Whole commands (target: 10,000 questions tagged within 2 s)",
    ["Work", "Seconds", "CPU seconds", "Peak MB"],
    rows,
  );
}

/** Training on a large pool, beside the build that SKILLSCOPE_BASELINE names. */
async function large() {
  const count = asked.map(Number).find(Number.isInteger) ?? 100_000;
  const [pool, later] = [await questionsFile(`pool${count}`, count), await questionsFile("later", 2000)];
  const builds = Object.entries({ "this build": CLI, ...(BASELINE && { baseline: BASELINE }) });
  const runs = builds.map(([build, cli]) => {
    const store = ["--store", scratch.path(build)];
    const training = timeBuild(cli, "train", pool, "--name", "pool", ...store);
    const { stdout } = timeBuild(
      cli,
      "bloom",
      `${later}/questions.csv`,
      "--dataset",
      "pool",
      "--json",
      ...store,
    );
    return { build, ...training, right: agreement(JSON.parse(stdout).questions) };
  });
  printTable(
    `\`train\` on ${count} questions (target: 5 times as fast as a58e52d, in under 1 GB)`,
    ["Build", "Seconds", "CPU seconds", "Times this build's", "Peak MB", "Right on later questions"],
    runs.map(({ build, seconds, cpuSeconds, megabytes, right }) => [
      ...[build, seconds.toFixed(1), cpuSeconds.toFixed(1), (cpuSeconds / runs[0].cpuSeconds).toFixed(1)],
      ...[megabytes.toFixed(0), right.toFixed(3)],
    ]),
  );
}

const asked = process.argv.slice(2);
for (const [name, part] of Object.entries({ accuracy, forms, exams, speed, large })) {
  if (asked.length === 0 || asked.includes(name)) await part();
}
