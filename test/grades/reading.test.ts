import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../shared/contracts/errors.ts";
import { inferScale } from "../../shared/kinds/grades/infer-scale.ts";
import { gradesSettings } from "../../shared/kinds/grades/settings.ts";
import { readGradebook } from "../../shared/kinds/grades/tables/gradebook.ts";
import { readNewMarks } from "../../shared/kinds/grades/tables/new-marks.ts";
import { readRoster } from "../../shared/kinds/grades/tables/roster.ts";
import { textFile } from "../support/public-data.ts";

const rosterOf = (lines) =>
  readRoster(textFile("gradebook.tsv", lines.map((cells) => cells.join("\t")).join("\n")));
const read = async (lines, settings = {}) =>
  readGradebook(await rosterOf(lines), gradesSettings.parse(settings));
const column = (title, cells) => [["id", title], ...cells.map((cell, row) => [`S${row}`, cell])];
const marksOf = async (cells, settings, title = "Tests") =>
  (await read(column(title, cells), settings)).marks.map(([list]) => list);

test("P and F are a scale", () => {
  expect(inferScale(["P", "F", "P"], undefined, {}).grades).toEqual(["F", "P"]);
});

describe("marks in a cell", () => {
  test("under Notes are a category", async () => {
    expect(await marksOf(["7", "8"], {}, "Notes")).toEqual([[7], [8]]);
  });

  test("that a spreadsheet turned into dates are refused, though a column of dates is left out", async () => {
    await expect(marksOf(["10-Aug", "2026-07-10", "13/20"], {})).rejects.toThrow(/into a date/);
    const { layout } = await read([
      ["id", "Joined", "Tests"],
      ["a", "2026-07-10", "7"],
    ]);
    expect(layout.categories).toMatchObject([{ name: "Tests" }]);
  });

  test("that carry signs are refused by name, not left out", async () => {
    await expect(marksOf(["4+", "3-; 5", "2"], {})).rejects.toMatchObject({
      code: "bad-value",
      place: { row: 2 },
    });
  });

  test.each([
    [
      ["9, 8, 8", "7"],
      [[9, 8, 8], [7]],
    ],
    [
      ["9 8;7|6", "EX"],
      [[9, 8, 7, 6], []],
    ],
    [
      ["8,5,7", "8,5"],
      [
        [8, 5, 7],
        [8, 5],
      ],
    ],
    [
      ["9,10", "7,8"],
      [
        [9, 10],
        [7, 8],
      ],
    ],
    [
      ["8,5; 7", "6,5"],
      [[8.5, 7], [6.5]],
    ],
    [
      ["85%", "8 / 10, 3 of 4", "7,5/10"],
      [[85], [80, 75], [75]],
    ],
    [
      ["8/10,7/10", "6"],
      [[80, 70], [60]],
    ],
    [
      ["A, b", "F"],
      [[95, 85], [45]],
    ],
    [
      ["0", "-"],
      [[0], []],
    ],
  ])("%j", async (cells, expected) => expect(await marksOf(cells)).toEqual(expected));

  test("signs order the letters", async () => {
    const marks = (await marksOf(["B−", "B", "B+", "A-"])).flat();
    expect(new Set(marks).size).toBe(4);
    expect(marks).toEqual(marks.toSorted((a, b) => a - b));
  });

  test("0 can mean no mark", async () => {
    expect(await marksOf(["0", "0; 4"], { zeroMeansNoMark: true })).toEqual([[], [4]]);
  });

  test("a comma that could be either is refused, until a setting or the title decides", async () => {
    const cells = ["7", "8,5"];
    await expect(marksOf(cells)).rejects.toMatchObject({
      code: "ambiguous-comma",
      place: { row: 3, column: "Tests" },
    });
    await expect(marksOf(["10, 9.5", "7,5"])).rejects.toMatchObject({ code: "ambiguous-comma" });
    await expect(marksOf(["8,5; 7", "1,2,3"])).rejects.toMatchObject({ code: "ambiguous-comma" });
    expect(await marksOf(cells, { commas: "list" })).toEqual([[7], [8, 5]]);
    expect(await marksOf(cells, { commas: "decimal" })).toEqual([[7], [8.5]]);
    expect(await marksOf(cells, {}, "Quiz 1")).toEqual([[7], [8.5]]);
  });

  test.each([
    [["7", "8", "8o"], "bad-value"],
    [["8/10", "3/4", "7"], "mixed-marks"],
    [["8/10", "7/10", "85"], "mixed-marks"],
  ])("%j is refused at its cell", async (cells, code) => {
    await expect(marksOf(cells)).rejects.toMatchObject({ code, place: { row: 4, column: "Tests" } });
  });

  test("plain marks borrow their category's full mark, unless they are far above it", async () => {
    const second = async (title, mark) =>
      (
        await read([
          ["id", "Test 1", title],
          ["S1", "25/50", mark],
        ])
      ).marks[0][0][1];
    expect(await second("Test 2", "52")).toBe(104);
    await expect(second("Test 2", "84")).rejects.toThrow("50, the full mark of the other columns");
    expect(await second("Test 2 (100 pts)", "84")).toBe(84);
  });

  test("any text gives finite marks or an InputError", () => {
    const text = fc.string({ unit: fc.constantFrom(..."0159,.;/% -AFe"), maxLength: 9 });
    const property = fc.asyncProperty(text, async (cell) => {
      const marks = await marksOf(["7", "8", cell]).catch((error) => error);
      expect(marks instanceof InputError || marks.flat().every(Number.isFinite)).toBe(true);
    });
    return fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe("columns", () => {
  const EXPORT = [
    [
      "Name",
      "Student ID",
      "Section",
      "Quiz 1",
      "Quiz 2",
      "HW 1 (20 pts)",
      "HW 3 (10 pts)",
      "Lab",
      "Total",
      "Final Grade",
    ],
    ["x", "007", "1", "8", "", "10", "9", "", "88", "B+"],
    ["y", "008", "2", "6", "7", "20", "5", "", "70", "C"],
  ];

  test("assignments join into categories, and names, totals and empty columns are left out", async () => {
    const { layout, marks, notices } = await read(EXPORT);
    expect(layout.categories.map(({ name }) => name)).toEqual(["Quiz", "HW"]);
    expect(marks).toEqual([
      [[8], [50, 90]],
      [
        [6, 7],
        [100, 50],
      ],
    ]);
    expect(notices[0].message).toContain('marks: "Lab", "Total"');
    expect((await rosterOf(EXPORT)).students).toEqual({
      ids: ["007", "008"],
      names: ["x", "y"],
      groups: ["1", "2"],
    });
    expect((await read(EXPORT, { keepColumns: true })).layout.categories).toHaveLength(4);
  });

  test("a row of possible points gives the full marks", async () => {
    const { marks } = await read([
      ["id", "Essay"],
      ["Points Possible", "40"],
      ["S1", "30"],
    ]);
    expect(marks).toEqual([[[75]]]);
  });

  test("the paper's numbered categories stay apart", async () => {
    const { layout } = await read([
      ["id", "Cat_1", "Cat_2", "Part 1", "Part 2"],
      ["S1", "9", "8", "7, 7", "6"],
    ]);
    expect(layout.categories).toHaveLength(4);
  });

  test("a later file is matched by name, and may have more assignments or other notation", async () => {
    const { layout } = await read(EXPORT);
    const later = async (...lines) => readNewMarks(await rosterOf(lines), layout);
    const { marks } = await later(
      ["hw_3", "id", "QUIZ", "Quiz 7", "HW 4"],
      ["7", "S1", "8,5", "9/10", "60%"],
    );
    expect(marks).toEqual([
      [
        [8.5, 9],
        [70, 60],
      ],
    ]);
    expect((await later(["id", "Quiz"], ["S1", "8"])).notices).toMatchObject([{ code: "absent-categories" }]);
    await expect(later(["id", "Quiz", "Homwork"], ["S1", "8", "9"])).rejects.toMatchObject({
      code: "unknown-category",
    });
    await expect(later(["id", "Quiz"], ["S1", "85%"])).rejects.toMatchObject({ code: "mixed-marks" });
  });
});

describe("scales", () => {
  test.each([
    [[3, 7, 4], undefined, [3, 4, 5, 6, 7]],
    [[2, 3, 3.5, 5], undefined, [2, 3, 3.5, 5]],
    [[44, 61, 75], 10, [40, 50, 60, 70, 80]],
    [["F", "B", "A"], undefined, ["F", "D", "C", "B", "A"]],
    [["B-", "A-", "C+"], undefined, ["C+", "B-", "B", "B+", "A-"]],
    [["Merit", "Fail", "Pass", "pass"], undefined, ["Fail", "Pass", "Merit"]],
  ])("%j", (finals, step, grades) => expect(inferScale(finals, step, {}).grades).toEqual(grades));

  test("percentages run from 0 to 100, whatever the class reached", () => {
    expect(inferScale([55.37, 71.2, 93], undefined, {}).grades).toHaveLength(101);
  });
});
