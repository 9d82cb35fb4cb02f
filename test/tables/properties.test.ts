import fc from "fast-check";
import Papa from "papaparse";
import { expect, it } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { InputError } from "../../shared/contracts/errors.ts";
import { rightOrWrong } from "../../shared/contracts/responses.ts";
import { readLabels } from "../../shared/kinds/mastery/data/labels.ts";
import { readQMatrix } from "../../shared/kinds/mastery/data/qmatrix-file.ts";
import { readResponses } from "../../shared/tables/responses.ts";
import { readTable } from "../../shared/tables/table.ts";
import { csvBytes, xlsxBytes } from "../../shared/tables/write.ts";
import { EXPORTS, exportFile, named, readLines } from "./support.ts";

const SEED = Number(process.env.SKILLSCOPE_SEED ?? 20);
const EFFORT = Number(process.env.SKILLSCOPE_EFFORT ?? 1);
const check = (numRuns, ...property) =>
  fc.assert(fc.asyncProperty(...property), { seed: SEED, numRuns: numRuns * EFFORT });

const WINDOWS_1252 = { "€": "\x80", "“": "\x93", "”": "\x94" };
const ENCODERS = {
  utf8: (text) => Buffer.from(text),
  bom: (text) => Buffer.from(`\ufeff${text}`),
  utf16le: (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  utf16be: (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  windows1252: (text) =>
    Buffer.from(
      text.replace(/[€“”]/g, (sign) => WINDOWS_1252[sign]),
      "latin1",
    ),
};

const saving = fc.record({
  format: fc.constantFrom(...Object.keys(ENCODERS), "xlsx"),
  delimiter: fc.constantFrom(",", ";", "\t", "|"),
  newline: fc.constantFrom("\n", "\r\n", "\r"),
  quotes: fc.boolean(),
  titles: fc.subarray([["Quiz 1, class 7B; spring"], [], ["Date", "3 March"]]),
  gap: fc.option(fc.nat(5)),
  padded: fc.boolean(),
  shouted: fc.boolean(),
});

async function save([header, ...body], { format, titles, gap, padded, shouted, ...dialect }) {
  const entries = gap === null ? body : body.toSpliced(gap, 0, []);
  const rows = [...titles, header.map((title) => (shouted ? ` ${title.toUpperCase()} ` : title)), ...entries];
  const cells = rows.map((row) => (padded ? header.map((_, column) => row[column] ?? "") : row));
  if (format === "xlsx") return { name: "f", bytes: await writeWorkbook(cells).toBuffer() };
  return { name: "f", bytes: ENCODERS[format](Papa.unparse(cells, dialect)) };
}

const names = (shapes, maxLength) =>
  fc
    .tuple(fc.constantFrom(...shapes), fc.integer({ min: 1, max: maxLength }))
    .map(([shape, count]) => Array.from({ length: count }, (_, at) => shape.replace("#", at + 1)));
const ids = names(["#", "00#", "S#", "Zoë “#”", "Student, #", 'a"#;€', "s#@example.invalid"], 12);
const items = names(["Q#", "#", "0059#", "Café #, or tea?", "=#+1"], 6);
const matrix = (rows, columns, values) =>
  fc.tuple(rows, columns).chain(([down, across]) =>
    fc.record({
      down: fc.constant(down),
      across: fc.constant(across),
      values: fc.tuple(...down.map(() => fc.tuple(...across.map(() => fc.constantFrom(...values))))),
    }),
  );
const spelling = fc.record({
  1: fc.constantFrom("1", "1.0", "1,00", " 1", "TRUE", "yes", "Correct"),
  0: fc.constantFrom("0", "0.0", "0,00", "0 ", "FALSE", "No", "incorrect"),
  "": fc.constantFrom("", "NA", "n/a", "-"),
});
const exam = matrix(ids, items, ["1", "0", ""]);
const expectedLines = ({ down, values }) => down.map((id, student) => [id, ...values[student]].join());

it("a wide table reads back the same however it is saved", () =>
  check(
    250,
    exam,
    spelling,
    saving,
    fc.boolean(),
    fc.boolean(),
    async (table, spell, how, totals, reversed) => {
      const order = (cells) => (reversed ? cells.toReversed() : cells);
      const rows = [
        ["Student", ...order(table.across), ...(totals ? ["Total"] : [])],
        ...table.values.map((marks, student) => [
          table.down[student],
          ...order(marks).map((mark) => spell[mark]),
          ...(totals ? [String(marks.filter((mark) => mark === "1").length)] : []),
        ]),
        ...(totals ? [["Average", ...table.across.map(() => "0,50"), ""]] : []),
      ];
      expect(await readLines(await save(rows, how), { items: named(...table.across) })).toEqual(
        expectedLines(table),
      );
    },
  ));

it("a long table reads back the same however it is saved", () =>
  check(120, exam, spelling, saving, async (table, spell, how) => {
    const rows = table.across.flatMap((item, at) =>
      table.down.map((id, student) => [item, id, spell[table.values[student][at]]]),
    );
    expect(await readLines(await save([["item", "student", "score"], ...rows], how))).toEqual(
      expectedLines(table),
    );
  }));

it("a Q-matrix reads back the same as a matrix, transposed or as lists", () => {
  const skills = names(["skill #", "A#", "Größe, #"], 4);
  const needs = matrix(items, skills, ["1", "0"]).filter(({ values }) => values.flat().includes("1"));
  return check(
    200,
    needs,
    fc.constantFrom("matrix", "item", "skill", "lists"),
    saving,
    async ({ down, across, values }, form, how) => {
      const needed = values.map((flags) => across.filter((_, skill) => flags[skill] === "1"));
      const rows = {
        matrix: [["item", ...across], ...values.map((flags, item) => [down[item], ...flags])],
        lists: [["item", "skills"], ...needed.map((list, item) => [down[item], `${list.join("; ")};`])],
      }[form] ?? [
        [form, ...down],
        ...across.map((skill, at) => [skill, ...values.map((flags) => flags[at])]),
      ];
      const responses = await save(
        [
          ["id", ...down],
          ["a", ...down.map(() => "1")],
        ],
        { ...how, format: "utf8" },
      );
      const read = await readQMatrix(await save(rows, { ...how, shouted: false }), { responses });
      expect(read.items.map(({ name }) => name)).toEqual(down);
      expect(read.itemSkills.map((list) => list.map((skill) => read.skills[skill]).sort())).toEqual(needed);
    },
  );
});

it("what is written reads back, with numbers rounded to their decimals", () => {
  const text = fc
    .string({ unit: fc.constantFrom(..."=+-@'\",;\t\n aé€😀<&") })
    .map((value) => `${value.trimStart()}1`);
  const rows = fc.array(
    fc.tuple(
      text,
      fc.double({ min: -1e12, max: 1e12, noNaN: true }),
      fc.float({ min: 0, max: 1, noNaN: true }),
    ),
    { minLength: 1 },
  );
  return check(80, rows, fc.nat(6), fc.boolean(), async (values, decimals, asWorkbook) => {
    const columns = ["id", "any", "share"].map((name, at) => ({
      name,
      decimals,
      cell: (row) => values[row][at],
    }));
    const sheet = { rowCount: values.length, columns };
    const table = await readTable(
      { name: "f", bytes: asWorkbook ? await xlsxBytes(sheet) : csvBytes(sheet) },
      { expected: ["id"] },
    );
    expect(table.rows.map(([id]) => id)).toEqual(values.map(([id]) => id));
    values.forEach((row, index) => {
      for (const at of [1, 2]) {
        const allowed = 0.5001 * 10 ** -decimals + 1e-14 * Math.abs(row[at]);
        expect(Math.abs(Number(table.rows[index][at]) - row[at])).toBeLessThanOrEqual(allowed);
      }
    });
  });
});

it("any bytes give a result or an input error", async () => {
  const samples = [
    ...EXPORTS.map((name) => exportFile(name).bytes),
    await writeWorkbook([
      ["id", "Q1"],
      ["a", 1],
    ]).toBuffer(),
  ];
  const edits = fc.array(
    fc.tuple(fc.nat(), fc.nat(12), fc.constantFrom("", ",", '"', "\n", "0", "x", "\xff", "\t")),
    { maxLength: 6 },
  );
  const damaged = fc.tuple(fc.constantFrom(...samples), edits).map(([sample, changes]) => {
    const edit = (text, [at, cut, added]) =>
      text.slice(0, at % text.length) + added + text.slice((at % text.length) + cut);
    return Buffer.from(changes.reduce(edit, sample.toString("latin1")), "latin1");
  });
  const words = [
    ...'01,,,;\n\n" ',
    "id",
    "item",
    "score",
    "skills",
    "key",
    "Q1",
    "Total",
    "sep=",
    "101: a",
    "1 (1.0 pts)",
  ];
  const soup = fc
    .array(fc.constantFrom(...words), { size: "medium" })
    .map((parts) => Buffer.from(parts.join("")));
  await check(600, fc.oneof(fc.uint8Array({ size: "medium" }), damaged, soup), async (bytes) => {
    const file = { name: "f", bytes };
    const readings = await Promise.allSettled([
      readResponses(file).then(({ ids, items, responses }) => {
        const answers = rightOrWrong(responses);
        expect(answers.filter((mark) => Math.abs(mark) <= 1)).toHaveLength(ids.length * items.length);
      }),
      readResponses(file, { items: [{ name: "Q1", key: "B", points: 2 }] }),
      readQMatrix(file, { responses: file }),
      readLabels(file, { ids: ["0", "S001"], skills: ["Q1"] }),
    ]);
    for (const { reason } of readings) if (reason && !(reason instanceof InputError)) throw reason;
  });
});
