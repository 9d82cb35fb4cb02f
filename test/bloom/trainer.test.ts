import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { replyWithoutDataset } from "../../shared/kinds/bloom/built-in.ts";
import { bloomReplier } from "../../shared/kinds/bloom/replier.ts";
import { bloomTrainer } from "../../shared/kinds/bloom/trainer.ts";
import { mean } from "../../shared/numerics/statistics.ts";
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

test("naive Bayes gives the probability worked out by hand", async () => {
  const pool = poolOf([
    ["The red plans 12", 1],
    ["A red box", 1],
    ["Planning a trip", 2],
  ]);
  const { model } = await fitted(bloomTrainer, pool, "naive-bayes", { levels: 2 });
  // Four stems. Level 1: 3/5 · (2+1)/(4+4) · (1+1)/(4+4). Level 2: 2/5 · (0+1)/(2+4) · (1+1)/(2+4).
  const [first, second] = [(3 / 5) * (3 / 8) * (2 / 8), (2 / 5) * (1 / 6) * (2 / 6)];
  expect((await tag(model, "Is the RED plan new?"))[0].probabilities[0]).toBeCloseTo(
    first / (first + second),
    3,
  );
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

test("a question's result does not depend on the others in its file", async () => {
  const { model } = await fitted(bloomTrainer, POOL, "linear");
  const text = "Explain why the sea is salty.";
  const [alone] = await tag(model, text);
  const [among] = await tag(model, text, `${"QMatrix a much longer thing. ".repeat(20)}`, "?");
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
  test("a model of yahya600 carries to scaria2024", async () => {
    const { model } = await fitted(
      bloomTrainer,
      { ...dataFile("bloom", "yahya600.csv"), name: "questions.csv" },
      "linear",
    );
    const { questions } = (
      await bloomReplier.reply(model, { file: dataFile("bloom", "scaria2024.csv") })
    ).json();
    expect(mean(questions.map(({ level, intended }) => Number(level === intended)))).toBeGreaterThan(0.65);
  }, 60_000);
});
