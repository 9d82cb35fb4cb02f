import { readFileSync } from "node:fs";
import { afterAll, expect, it } from "vitest";
import { readDatasetFolder } from "../../../app/local/folder.ts";
import { masteryTrainer } from "../../../shared/kinds/mastery/trainer.ts";
import { prepareSnapshot } from "../../../shared/pipeline/prepare.ts";
import { scratchFolder, skillscope } from "../../support/cli.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

async function prepare(settings) {
  const { files } = await readDatasetFolder("examples/exam");
  const written = { name: "settings.json", bytes: Buffer.from(JSON.stringify(settings)) };
  return prepareSnapshot({ files: [...files, written], batches: [] });
}

it("augment writes the rows that a default training learns from", async () => {
  const out = scratch.path("rows.csv");
  await skillscope("augment", "examples/exam", "--out", out, "--augmented-rows", "50", "--seed", "7");
  const [header, ...rows] = readFileSync(out, "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  const { names, augmented } = (await prepare({ augmentedRows: 50, seed: 7 })).data;
  expect(header).toEqual([...names.items.map(({ name }) => name), ...names.skills]);
  expect(rows).toHaveLength(50);
  const marks = (...span) =>
    rows.flatMap((cells) => cells.slice(...span).map((cell) => (cell === "" ? 0 : 2 * cell - 1)));
  expect(marks(0, names.items.length)).toEqual([...augmented.get(null).answers]);
  expect(marks(names.items.length)).toEqual([...augmented.get(null).labels]);
});

it("the papers' settings reach their methods, or say that they do not", async () => {
  const { data } = await prepare({
    methods: ["sdcm-da-svm", "bi-qnn"],
    augmentedRows: 300,
    interactions: "none",
  });
  const fitOf = async (method) => (await masteryTrainer.fit(data, { method, fold: 0 })).methodFit.fit;
  expect(await fitOf("sdcm-da-svm")).toMatchObject({ trainingRows: 300 });
  expect(await fitOf("bi-qnn")).toMatchObject({ interactions: 0 });
  const { notices } = await prepare({ methods: ["dina"], augmentedRows: 300, interactions: "none" });
  expect(notices.filter(({ code }) => code === "setting-not-used")).toHaveLength(2);
  await expect(prepare({ augmentedRows: 1e9 })).rejects.toMatchObject({ code: "bad-settings" });
});
