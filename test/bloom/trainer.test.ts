import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { agreementOf } from "../../shared/kinds/bloom/agreement.ts";
import { replyWithoutDataset } from "../../shared/kinds/bloom/built-in.ts";
import { bloomReplier } from "../../shared/kinds/bloom/replier.ts";
import { bloomTrainer } from "../../shared/kinds/bloom/trainer.ts";
import { mean, range, sum } from "../../shared/numerics/statistics.ts";
import { largestGap } from "../support/onnx.ts";
import { dataFile, describeWithData, textFile } from "../support/public-data.ts";
import { fitted, prepared, released } from "../support/released.ts";

const POOL = textFile("questions.csv", readFileSync("examples/questions/questions.csv", "utf8"));
const EXAM = { file: textFile("exam.csv", readFileSync("examples/questions.new.csv", "utf8")) };
const poolOf = (rows) =>
  textFile("questions.csv", ["text,level", ...rows.map((row) => row.join())].join("\n"));
const tag = async (model, ...texts) =>
  (await bloomReplier.reply(model, { json: { questions: texts.map((text) => ({ text })) } })).json()
    .questions;

test("the example goes through the pipeline, with the dataset's levels and blueprint", async () => {
  const { ask } = await released(POOL, { levels: 4, blueprint: "1,1,1,6" });
  const { questions, mix } = await ask(EXAM);
  expect(questions.filter(({ flagged }) => flagged).map(({ id }) => id)).toEqual(["Q4", "Q6"]);
  expect(questions.filter(({ unfamiliar }) => unfamiliar).map(({ id }) => id)).toEqual(["Q10"]);
  expect(mix.map(({ surplus }) => surplus)).toEqual([3, 0, 0, -3]);
  expect((await ask({ ...EXAM, options: { levels: "2" } })).mix.map(({ target }) => target)).toEqual([
    0.1111, 0.8889,
  ]);
  await expect(ask({ ...EXAM, options: { levels: 6 } })).rejects.toMatchObject({ code: "bad-option" });
}, 60_000);

test("naive Bayes follows Mead and Zhou's worked example", async () => {
  // Per level, its questions and how many hold each stem, from the shares that they give.
  const stems = ["required", "creating", "new", "plan"];
  const levels = [
    [45, [2, 4, 1, 1]],
    [17, [0, 2, 1, 0]],
    [25, [0, 3, 0, 0]],
    [14, [2, 2, 0, 0]],
  ];
  const rows = levels.flatMap(([size, holding], level) =>
    range(size).map((row) => [
      `Topic ${stems.filter((_, stem) => row < holding[stem]).join(" ")}`,
      level + 1,
    ]),
  );
  const { model } = await fitted(bloomTrainer, poolOf(rows), "naive-bayes", { levels: 4 });
  const [tagged] = await tag(model, "Which is required when creating a new Plan?");
  const scoresWith = (smoothing) =>
    levels.map(([size, holding]) =>
      holding.reduce((score, count) => score * (count / size + smoothing), size / 101),
    );
  // They multiplied shares rounded to four places.
  expect(scoresWith(0).map((score) => score / 8.6664e-7)).toEqual([expect.closeTo(1, 2), 0, 0, 0]);
  const scores = scoresWith(4 / 101);
  expect(tagged.level).toBe(1);
  expect(
    largestGap(
      tagged.probabilities,
      scores.map((score) => score / sum(scores)),
    ),
  ).toBeLessThan(2e-4);
});

test("the measures are those of Mead and Zhou's cross-domain table", () => {
  const byPredicted = [
    [6, 4, 1, 25],
    [2, 3, 2, 15],
    [10, 9, 7, 23],
    [8, 7, 5, 14],
  ];
  const { accuracy, interval, noInformationRate, levels } = agreementOf(
    range(4).map((label) => byPredicted.map((row) => row[label])),
  );
  const printed = (values) => values.map((value) => Number(value.toFixed(3)));
  expect(printed([accuracy, ...interval, noInformationRate])).toEqual([0.213, 0.148, 0.29, 0.546]);
  expect(printed(levels.map(({ precision }) => precision))).toEqual([0.167, 0.136, 0.143, 0.412]);
  expect(printed(levels.map(({ recall }) => recall))).toEqual([0.231, 0.13, 0.467, 0.182]);
  expect(levels.map(({ f1 }) => f1)).toEqual(
    [0.194, 0.133, 0.219, 0.252].map((f1) => expect.closeTo(f1, 2.9)),
  );
  // With no miss in n, the bound is 0.025^(1/n).
  expect(
    agreementOf([
      [10, 0],
      [0, 0],
    ]).interval,
  ).toEqual([0.6915, 1]);
});

test("the exported prior equals the built-in one", async () => {
  const { model } = await fitted(bloomTrainer, POOL, "prior");
  const [exported, builtIn] = [await bloomReplier.reply(model, EXAM), await replyWithoutDataset(EXAM)].map(
    (answer) => answer.json().questions.flatMap(({ probabilities }) => probabilities),
  );
  expect(largestGap(exported, builtIn)).toBeLessThan(2e-4);
});

test("a pool teaches its own language and its own use of a verb", async () => {
  const topics = "Wasser Licht Strom Wärme Schall Kraft Druck Arbeit Energie Masse Dichte Reibung".split(" ");
  const rows = topics.flatMap((topic) => [
    [`Nenne die Einheit für ${topic}.`, 1],
    [`Entwirf einen Versuch zu ${topic}.`, 6],
    [`List ${topic}.`, 4],
  ]);
  const { model } = await fitted(bloomTrainer, poolOf(rows), "linear");
  const [german, own, french] = await tag(
    model,
    "Entwirf eine Brücke.",
    "List rivers.",
    "Quelle est la capitale du Pérou?",
  );
  expect(german).toMatchObject({ level: 6, unfamiliar: false, words: [{ text: "Entwirf" }] });
  expect([own.level, french.unfamiliar]).toEqual([4, true]);
});

test("a pool's habits count on its own kind of file, and give way to the prior on another", async () => {
  const topics = "rivers glaciers deserts cities ports forests islands volcanoes farms mines".split(" ");
  const habits = (topic) => [
    [`Name the main kinds of ${topic}.`, 1],
    [`Explain the growth of ${topic}.`, 2],
    [`Calculate the area covered by ${topic}.`, 3],
    [`Judge the management of ${topic}.`, 5],
    [`Design a map that shows ${topic}.`, 6],
    [`Describe what changes ${topic}.`, 4],
  ];
  const rows = topics.flatMap((topic, at) =>
    habits(`${topic} near ${topics.at(at - 1)} or ${topics.at(at - 3)}`),
  );
  const { model } = await fitted(bloomTrainer, poolOf(rows), "linear");
  const ask = async (query) => (await bloomReplier.reply(model, query)).json();
  const own = await ask({ file: poolOf(habits("glaciers near rivers")) });
  expect(own.questions.map(({ level }) => level)).toEqual([1, 2, 3, 5, 6, 4]);
  const [other, builtIn] = [await ask(EXAM), (await replyWithoutDataset(EXAM)).json()];
  expect([own.poolWeight, other.poolWeight]).toEqual([1, 0]);
  expect(other.questions.slice(0, 9)).toEqual(builtIn.questions.slice(0, 9));
});

test("a long question beside it does not change a question's scores", async () => {
  const { model } = await fitted(bloomTrainer, POOL, "naive-bayes");
  const text = "Explain why the sea is salty.";
  const [alone] = await tag(model, text);
  const [among] = await tag(model, text, POOL.bytes.toString().slice(0, 900), "?");
  expect(largestGap(among.probabilities, alone.probabilities)).toBeLessThan(2e-4);
});

test("near-duplicates share a fold, and the review finds a wrong label", async () => {
  const lines = POOL.bytes.toString().trim().split("\n");
  const copies = lines.slice(1).map((line) => line.replace(/^P(\d+),("?)/, "C$1,$2Now: "));
  const file = textFile(
    "questions.csv",
    [...lines, ...copies, "odd,Name the largest planet.,create"].join("\n"),
  );
  const { data, model, fit } = await fitted(bloomTrainer, file, "linear");
  expect(data.folds.slice(72, 144)).toEqual(data.folds.slice(0, 72));
  const { checks } = await bloomTrainer.review(model, data, fit);
  expect(checks.nearDuplicates).toBe(72);
  expect(checks.doubtful[0]).toMatchObject({ id: "odd", labelled: 6, predicted: 1 });
});

test("batches teach through judged levels only", async () => {
  const batches = [
    textFile(
      "judged.csv",
      "id,text,level\n1,Name a moon.,1\n2,Rate the film.,\n3,Define the term habitat.,6",
    ),
    textFile("draft.csv", "id,text,intended\n1,Name a star.,6"),
    textFile("results.csv", "id,level,confidence,text\n1,1,0.9,Name a comet."),
  ];
  const { data } = await prepared(bloomTrainer, POOL, {}, batches);
  expect(data.questions.slice(72)).toMatchObject([{ text: "Name a moon.", level: 0 }]);
});

test("a pool of one level, and an unknown method, are refused", async () => {
  await expect(
    prepared(
      bloomTrainer,
      poolOf([
        ["Name it.", 1],
        ["List them.", 1],
      ]),
    ),
  ).rejects.toMatchObject({ code: "one-level" });
  await expect(prepared(bloomTrainer, POOL, { methods: ["constructor"] })).rejects.toMatchObject({
    code: "unknown-method",
  });
});

describeWithData("public questions", () => {
  test("a model of yahya600 is no worse on scaria2024 than the prior", async () => {
    const { model } = await fitted(
      bloomTrainer,
      { ...dataFile("bloom", "yahya600.csv"), name: "questions.csv" },
      "linear",
    );
    const query = { file: dataFile("bloom", "scaria2024.csv") };
    const [pool, prior] = [await bloomReplier.reply(model, query), await replyWithoutDataset(query)].map(
      (reply) => mean(reply.json().questions.map(({ level, intended }) => Number(level === intended))),
    );
    expect(pool).toBeGreaterThanOrEqual(prior);
    expect(pool).toBeGreaterThan(0.7);
  }, 60_000);
});
