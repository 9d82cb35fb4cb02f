import { readFileSync, utimesSync } from "node:fs";
import fc from "fast-check";
import Papa from "papaparse";
import { afterAll, expect, test } from "vitest";
import { LARGE_FILE_BYTES, openSourceFile } from "../../app/local/large-file.ts";
import { factorColumn } from "../../shared/contracts/files.ts";
import { forEachResponse } from "../../shared/contracts/responses.ts";
import { range } from "../../shared/numerics/statistics.ts";
import { csvGrid } from "../../shared/tables/csv.ts";
import { readResponses } from "../../shared/tables/responses.ts";
import { Roster } from "../../shared/tables/roster.ts";
import { csvFileChunks } from "../../shared/tables/write.ts";
import { scratchFolder } from "../support/cli.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

const RUNS = { seed: 1, numRuns: 300 };
const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 4 });

test("a text whose batches end anywhere gives the rows that Papa Parse finds in the whole", () => {
  const cell = fc.oneof(textOf("0", "1", "é", "学"), textOf("a", ",", '"', "\n", "😀"));
  const rows = fc.array(fc.array(cell, { minLength: 1, maxLength: 5 }), { maxLength: 8 });
  const newline = fc.constantFrom("\n", "\r\n", "\r");
  // The first batch ends this many characters into the rows.
  const cut = fc.nat(60);
  fc.assert(
    fc.property(rows, newline, fc.boolean(), cut, (rows, newline, quotes, cut) => {
      const padding = ["x".repeat(2 ** 15 - 10 - cut)];
      const text = Papa.unparse([["id", "Q1"], padding, ...rows], { newline, quotes });
      const grid = csvGrid("a.csv", text, new Set(["id"]));
      const read = [...grid.batches()].flat();
      expect(read).toEqual(Papa.parse(text, { delimiter: ",", newline }).data);
      expect(grid.lineCount).toBeGreaterThanOrEqual(read.length);
    }),
    RUNS,
  );
});

test("a roster numbers ids as a Map does, whether or not they come in order", () => {
  const ids = fc.array(textOf("1", "2", "@school.example"));
  fc.assert(
    fc.property(ids, fc.constantFrom(0, 1020, 2048), ids, (some, more, rest) => {
      const first = [...some, ...range(more).map((number) => `学${number}`)];
      const all = [...first.toSorted((a, b) => a.length - b.length || (a < b ? -1 : 1)), ...rest, ...first];
      const [roster, distinct] = [new Roster(all.length), [...new Set(all)]];
      const numbers = new Map(distinct.map((id, at) => [id, at]));
      expect(all.map((id) => roster.enrol(id))).toEqual(all.map((id) => numbers.get(id)));
      expect([...roster.close()]).toEqual(distinct);
    }),
    RUNS,
  );
});

test("a factor's cells are written as any others are, in each sheet that uses its levels", () => {
  const level = fc.oneof(
    fc.constantFrom("not yet", "=1", "a,b", "é", "x".repeat(12), "x".repeat(13), null),
    fc.string(),
    fc.double(),
  );
  fc.assert(
    fc.property(
      fc.array(level, { minLength: 1 }),
      fc.array(fc.nat(), { size: "medium" }),
      (levels, picks) => {
        const { factor, ...plain } = factorColumn(
          { name: "a" },
          { levels, levelAt: (row) => picks[row] % levels.length },
        );
        for (const separator of [",", "\t"]) {
          const written = (column) =>
            String(
              Buffer.concat([
                ...csvFileChunks({ rowCount: picks.length, columns: [column, column] }, separator),
              ]),
            );
          expect(written({ ...plain, factor })).toBe(written(plain));
        }
      },
    ),
    RUNS,
  );
});

test("a long file's cells are scored as they are in a short one", async () => {
  const items = [{ name: "Q1" }, { name: "Q2", points: 4 }, { name: "Q3", key: "B" }];
  const kinds = ["1,4,B", "0,2.5,A", ",NA,", "1, 1,b", "TRUE,0,C", "0,4,B"];
  const read = async (count) => {
    const lines = ["id,Q1,Q2,Q3", ...range(count).map((row) => `S${row},${kinds[row % kinds.length]}`)];
    const { responses } = await readResponses(
      { name: "a.csv", bytes: Buffer.from(lines.join("\n")) },
      { items },
    );
    const found = [];
    forEachResponse(responses, (_, item, response) => found.push({ item, ...response }));
    return found;
  };
  const short = await read(kinds.length);
  expect(await read(40 * kinds.length)).toEqual(range(40).flatMap(() => short));
});

test("a large file's bytes are those on disk, unless it has changed since it was opened", async () => {
  const path = `${scratch.write("large", { "a.csv": Buffer.alloc(LARGE_FILE_BYTES + 1, "id\n") })}/a.csv`;
  const file = await openSourceFile(path);
  expect(Buffer.compare(file.bytes, readFileSync(path))).toBe(0);
  utimesSync(path, 0, 0);
  expect(() => file.bytes).toThrow("changed while it was being read");
});
