import { readFileSync } from "node:fs";
import { LocalRunner } from "../../app/local/runner.ts";
import { retrain, trainOnFiles } from "../../app/local/training.ts";
import { datasetSheets } from "../../shared/kinds/mastery/data/sheets.ts";
import { drawClassroom } from "../../shared/kinds/mastery/simulation/classroom.ts";
import { seededRandom } from "../../shared/numerics/random.ts";
import { MemoryStore } from "../../shared/storage/memory-store.ts";
import { csvBytes } from "../../shared/tables/write.ts";
import { textFile } from "./public-data.ts";

export const exampleText = (path) => readFileSync(`examples/${path}`, "utf8");

/** A simulated class's tables as CSV text, by table name. */
export function simulatedTables(seed, options = {}) {
  const { exam } = drawClassroom(seededRandom("tables", seed), {
    qMatrix: { itemCount: 15, skillCount: 3, maxSkills: 2 },
    rule: "dina",
    slipAndGuess: [0.05, 0.15],
    correlation: 0.3,
    studentCount: 80,
    labelled: 40,
    ...options,
  });
  const sheets = Object.entries(datasetSheets(exam));
  return Object.fromEntries(sheets.map(([table, sheet]) => [table, Buffer.from(csvBytes(sheet)).toString()]));
}

export function filesOf(tables, settings) {
  const files = Object.entries(tables).map(([table, text]) => textFile(`${table}.csv`, text));
  return settings ? [...files, textFile("settings.json", JSON.stringify(settings))] : files;
}

/** The real handlers on this thread, by default over a Store in memory. */
export function memoryPipeline(store = new MemoryStore()) {
  const logged = [];
  const runner = new LocalRunner(store, (event, fields) => logged.push({ event, ...fields }));
  const pipeline = { services: runner.services, runner };
  return {
    ...pipeline,
    store,
    logged,
    train: (dataset, tables, settings) => trainOnFiles(pipeline, dataset, filesOf(tables, settings)),
    retrain: (dataset) => retrain(pipeline, dataset),
    async deliver(queue, message) {
      await runner.send({ queue, message });
      await runner.idle();
    },
  };
}

/** Rewrites every cell below the header but the ids. */
export function mapMarks(csv, change) {
  const [header, ...rows] = csv.trim().split("\n");
  const changed = rows.map((row) =>
    row
      .split(",")
      .map((cell, column) => (column === 0 ? cell : change(cell)))
      .join(","),
  );
  return [header, ...changed].join("\n");
}
