import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { guessTable } from "../../app/server/drafts/guess-table.ts";

const guess = (path) =>
  guessTable({ name: "download.csv", bytes: readFileSync(path) }, ["Simplifying", "Decimals"]);

const exampleFiles = ["exam", "gradebook", "questions", "bank"].flatMap((folder) =>
  readdirSync(`examples/${folder}`)
    .filter((name) => name.endsWith(".csv"))
    .map((name) => [`examples/${folder}/${name}`, name.replace(".csv", "")]),
);

test.each(exampleFiles)("%s is known by its columns alone", async (path, table) => {
  expect(await guess(path)).toBe(table);
});

const EXPORTS = "test/fixtures/exports";

test.each(readdirSync(EXPORTS).filter((name) => /^[\w-]+\.csv$/.test(name)))(
  "the export %s is taken for responses",
  async (name) => {
    expect(await guess(`${EXPORTS}/${name}`)).toBe("responses");
  },
);
