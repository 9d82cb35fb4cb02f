import { expect, test } from "vitest";
import { train } from "../../app/library.ts";
import { masterySettings } from "../../shared/kinds/mastery/settings.ts";
import { masteryTrainer } from "../../shared/kinds/mastery/trainer.ts";
import { seededRandom, shuffle } from "../../shared/numerics/random.ts";
import { simulatedTables } from "../support/pipeline.ts";
import { textFile } from "../support/public-data.ts";

const tables = simulatedTables(3);

function prepare(texts, settings = {}) {
  const files = Object.entries(texts).map(([table, text]) => [table, textFile(`${table}.csv`, text)]);
  const input = { tables: Object.fromEntries(files), batches: [], alwaysHoldOut: false };
  return masteryTrainer.prepare({ ...input, settings: masterySettings.parse(settings) });
}

function shuffledRows(csv) {
  const [header, ...rows] = csv.trim().split("\n");
  return [header, ...shuffle(seededRandom(csv), rows)].join("\n");
}

test.each(["bayes", "sdcm-da-nn", "sdcm-da-svm", "bi-qnn"])(
  "%s: a fold's model does not depend on the students that it is scored on",
  async (method) => {
    const settings = { methods: [method, "dina"] };
    const { data } = await prepare(tables, settings);
    const heldOut = new Set(data.ids.filter((_, student) => data.split.foldOf[student] === 0));
    const invertHeldOut = (csv) =>
      csv.replace(/^(\w+)(,.*)$/gm, (row, id, marks) =>
        heldOut.has(id) ? id + marks.replace(/\d/g, (mark) => 1 - mark) : row,
      );
    const altered = await prepare(
      { ...tables, responses: invertHeldOut(tables.responses), labels: invertHeldOut(tables.labels) },
      settings,
    );
    const sameModel = async (fold) => {
      const [a, b] = await Promise.all(
        [data, altered.data].map((each) => masteryTrainer.fit(each, { method, fold })),
      );
      return Buffer.from(a.graphs.model).equals(b.graphs.model);
    };
    expect(heldOut.size).toBe(14);
    expect(await sameModel(0)).toBe(true);
    expect(await sameModel(1)).toBe(false);
  },
);

test("the order of the files' rows changes no number", async () => {
  const shuffled = Object.fromEntries(
    Object.entries(tables).map(([table, csv]) => [table, shuffledRows(csv)]),
  );
  const [plain, mixed] = await Promise.all(
    [tables, shuffled].map((each) => train(each, { methods: ["bayes"] })),
  );
  expect(await mixed.diagnose(tables.responses)).toEqual(await plain.diagnose(tables.responses));
});

test("methods are compared on labels where there are enough, and otherwise on answers", async () => {
  const { labels: _, ...unlabelled } = tables;
  expect((await prepare(tables)).measures[0].name).toBe("agreement");
  expect((await prepare(unlabelled)).measures[0].name).toBe("likelihood");
  expect((await prepare(tables, { methods: ["dina", "bayes"] })).methods).toEqual(["bayes", "dina"]);
  await expect(prepare(unlabelled, { methods: ["sdcm-da-nn"] })).rejects.toThrow(/learns from labels/);
});

test("with many skills the classical fits are skipped, with the reason", async () => {
  const { methods, skipped } = await prepare(
    simulatedTables(4, { qMatrix: { itemCount: 40, skillCount: 16, maxSkills: 2 } }),
  );
  expect(methods[0]).toBe("bayes");
  expect(skipped).toEqual([{ method: "gdina", reason: expect.stringContaining("there are 16") }]);
});
