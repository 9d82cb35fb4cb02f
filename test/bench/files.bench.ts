import { spawnSync } from "node:child_process";
import { appendFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { range } from "../../shared/numerics/statistics.ts";
import * as limits from "../../shared/tables/limits.ts";
import { CLI } from "../support/cli.ts";
import { withPart, withSheetData } from "../tables/workbooks.ts";
import { BASELINE, printTable, scratch, timeBuild } from "./harness.ts";

const ITEMS = range(30).map((item) => item + 1);
const HEAP_CAP_MEGABYTES = 128;
const mark = (student, item) => (Math.imul(student + 1, 2654435761) >>> item) & 1;

/** Written in pieces, because a child process starts with its parent's peak memory. */
function writeLines(name, header, count, line) {
  const path = scratch.path(name);
  writeFileSync(path, `${header}\n`);
  for (let first = 0; first < count; first += 5000) {
    appendFileSync(
      path,
      range(Math.min(5000, count - first))
        .map((at) => `${line(first + at)}\n`)
        .join(""),
    );
  }
  return path;
}

const LAYOUTS = {
  "Wide, 30 items": [
    `id,${ITEMS.map((item) => `Q${item}`)}`,
    (row) => `S${row},${ITEMS.map((item) => mark(row, item))}`,
  ],
  "Wide, 30 items with points": [
    `id,${ITEMS.map((item) => `Q${item} (4 pts)`)}`,
    (row) => `S${row},${ITEMS.map((item) => 2.5 * mark(row, item) + mark(row + 7, item))}`,
  ],
  "Wide, 30 chosen options": [
    `id,${ITEMS.map((item) => `Q${item}`)}\nKey,${ITEMS.map(() => "B")}`,
    (row) => `S${row},${ITEMS.map((item) => "ABCD"[2 * mark(row, item) + mark(row + 7, item)])}`,
  ],
  "Long, 25 items": ["id,item,score", (row) => `S${Math.floor(row / 25)},Q${row % 25},${mark(row, 9)}`],
  "Moodle, 10 items": [
    `Surname,First name,Email address,State,Started on,Completed,Time taken,Grade/10.00,${range(10).map((item) => `Q. ${item + 1} /1.00`)}`,
    (row) =>
      `S,S,s${row}@example.invalid,Finished,3 March 2025 9:00 AM,-,-,5.00,${range(10).map((item) => `${mark(row, item)}.00`)}`,
  ],
};

const growth = Object.entries(LAYOUTS).map(([name, [header, line]]) => {
  const convert = (cli, count) =>
    timeBuild(cli, "convert", writeLines("in.csv", header, count, line), "--out", scratch.path("out.csv"));
  const [small, large] = [100_000, 1_000_000].map((count) => convert(CLI, count));
  const shown = ({ cpuSeconds, megabytes }) => `${cpuSeconds.toFixed(2)} s, ${megabytes.toFixed(0)} MB`;
  const ratio = (figure) => `${(large[figure] / small[figure]).toFixed(1)}×`;
  return [
    name,
    shown(small),
    shown(large),
    `${ratio("cpuSeconds")}, ${ratio("megabytes")}`,
    BASELINE ? shown(convert(BASELINE, 1_000_000)) : "",
  ];
});
printTable(
  "convert, file to file: CPU time and peak memory",
  ["Layout", "100,000 rows", "1,000,000 rows", "Growth (target: 10× at most)", "Baseline, 1,000,000 rows"],
  growth,
);

const titles = (count) => `id,${range(count).map((item) => `Q${item}`)}`;
const saved = ({ bytes }) => {
  writeFileSync(scratch.path("in.xlsx"), bytes);
  return scratch.path("in.xlsx");
};

/** Each makes a file just past a limit, and gives the arguments that read it. */
const PAST_LIMITS = {
  bytes: () => {
    const path = writeLines("in.csv", "id,Q1", 0);
    truncateSync(path, limits.MAX_FILE_BYTES + 1);
    return [path];
  },
  rows: () => [writeLines("in.csv", "id,Q1", limits.MAX_ROWS + 1, (row) => `${row},1`)],
  "rows, long layout": () => [
    writeLines("in.csv", "id,item,score", limits.MAX_LONG_ROWS / 100 + 1, () => "a,b,\n".repeat(100).trim()),
  ],
  "students, long layout": () => [
    writeLines("in.csv", "id,item,score", limits.MAX_ROWS + 1, (row) => `${row},Q1,1`),
  ],
  items: () => [writeLines("in.csv", titles(limits.MAX_ITEMS + 1), 1, String)],
  columns: () => [writeLines("in.csv", titles(limits.MAX_COLUMNS), 1, String)],
  "students × items": () => [writeLines("in.csv", titles(1000), limits.MAX_ANSWERS / 1000 + 2, String)],
  "characters in a row": () => [
    writeLines("in.csv", 'id,Q1\n"', limits.MAX_ROW_CHARACTERS / 4, () => "open quote"),
  ],
  skills: () => [
    writeLines("in.csv", "id,Q1", 1, String),
    "--qmatrix",
    writeLines("q.csv", "item,skills", limits.MAX_SKILLS + 1, (row) => `Q${row},s${row}`),
  ],
  "cells of a workbook": async () => [
    saved(await withSheetData('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>')),
  ],
  "unpacked bytes": async () => [saved(await withPart(Buffer.alloc(limits.MAX_UNPACKED_BYTES + 1)))],
  "unpacked bytes, understated": async () => [
    saved(await withPart(Buffer.alloc(limits.MAX_UNPACKED_BYTES + 1), 1000)),
  ],
};

const refusals = [];
for (const [limit, make] of Object.entries(PAST_LIMITS)) {
  const args = await make();
  const start = performance.now();
  const run = spawnSync(
    process.execPath,
    [`--max-old-space-size=${HEAP_CAP_MEGABYTES}`, CLI, "convert", ...args, "--json"],
    { encoding: "utf8" },
  );
  const seconds = (performance.now() - start) / 1000;
  if (run.status !== 2)
    throw new Error(`Past the limit on ${limit}, convert ended with ${run.status ?? run.signal}`);
  refusals.push([
    limit,
    `${(statSync(args[0]).size / 1e6).toFixed(1)} MB`,
    JSON.parse(run.stdout).error.code,
    `${seconds.toFixed(2)} s`,
  ]);
}
printTable(
  `Refusals with the heap capped at ${HEAP_CAP_MEGABYTES} MB`,
  ["Past the limit on", "File", "Error", "Wall time"],
  refusals,
);
