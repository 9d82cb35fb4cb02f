import { describe, expect, it } from "vitest";
import { rightOrWrong } from "../../shared/contracts/responses.ts";
import { readResponses } from "../../shared/tables/responses.ts";
import {
  codes,
  csv,
  edited,
  expectedLines,
  exportCells,
  exportFile,
  FIVE,
  fromCells,
  linesOf,
  readLines,
  refusal,
  withoutColumns,
} from "./support.ts";

describe("attempts", () => {
  it.each(["moodle-grades", "canvas", "google-forms", "microsoft-forms"])(
    "takes the last of %s when the rows were sorted",
    async (name) => {
      const [header, ...rows] = exportCells(name);
      const read = await readResponses(fromCells([header, ...rows.reverse()]));
      expect(linesOf(read).sort()).toEqual(expectedLines(name));
      expect(codes(read)).toContain("repeated-attempts");
    },
  );

  it("keeps a student whose only attempt is unfinished, without evidence", async () => {
    const file = edited("moodle-grades", ["s006@example.invalid,In", "s009@example.invalid,In"]);
    expect((await readLines(file)).at(-1)).toBe("s009@example.invalid,,,,,");
  });

  it("does not take a form's class question for the student", async () => {
    const file = edited("google-forms", ["Student ID", "Luokka"], [/"S00\d"/g, '"7B"']);
    expect([...(await readResponses(file)).ids]).toEqual(
      [2, 3, 4, 5, 6, 7, 8, 9, 10].map((row) => `row ${row}`),
    );
  });
});

describe("full marks", () => {
  const onlyS004 = (name) =>
    fromCells(exportCells(name).filter((cells, row) => row === 0 || cells.includes("S004")));

  it.each(["moodle-grades", "canvas", "google-forms", "gradescope", "blackboard"])(
    "come from the file in %s, though nobody earned them",
    async (name) => {
      expect([...rightOrWrong((await readResponses(onlyS004(name))).responses)]).toEqual([
        -1, -1, -1, -1, -1,
      ]);
    },
  );

  it("come from the model in Microsoft Forms, and are announced where they had to be assumed", async () => {
    const { items, points } = await readResponses(exportFile("microsoft-forms"));
    const known = items.map((name, item) => ({ name, points: points[item] }));
    expect(await readLines(onlyS004("microsoft-forms"), { items: known })).toEqual(["S004,0,0,0,0,0"]);
    expect(codes(await readResponses(onlyS004("microsoft-forms")))).toContain("assumed-full-marks");
  });

  it("give way to the credit threshold", async () => {
    const lines = await readLines(exportFile("canvas"), { marking: { creditThreshold: 0.5 } });
    expect(lines).toContain("S004,0,0,0,1,0");
  });

  it("count a skip as wrong when asked, but not a question that was never drawn", async () => {
    const lines = await readLines(exportFile("canvas"), { marking: { unanswered: "wrong" } });
    expect(lines).toContain("S005,1,1,0,0,");
  });

  it("are not guessed for an answer that awaits its mark", async () => {
    const file = edited("moodle-grades", [
      "6.00,1.00,1.00,1.00,2.00",
      "Not yet graded,1.00,1.00,1.00,Requires grading",
    ]);
    expect((await readLines(file))[0]).toBe("s001@example.invalid,1,1,1,,1");
  });
});

describe("exports with other columns", () => {
  it.each([
    ["google-forms", /Feedback/],
    ["microsoft-forms", /^Feedback/],
    ["moodle-responses", /^Question/],
    ["moodle-grades", /Institution|Department/],
    ["canvas", /^attempt/],
  ])("reads %s without %s", async (name, titles) => {
    const lines = await readLines(withoutColumns(name, (title) => titles.test(title)));
    expect(lines.sort()).toEqual(expectedLines(name));
  });

  it.each([
    ["google-forms", "What is 3 × 4?"],
    ["canvas", "2.0"],
    ["zipgrade", "Mark2"],
    ["blackboard", "Answer 2"],
  ])("refuses %s when one question has lost its column %s", async (name, lost) => {
    const details = await refusal(readResponses(withoutColumns(name, (title) => title === lost)));
    expect(details.column).toBeDefined();
  });

  it("scores Moodle responses without right answers by the Q-matrix's key, or asks for one", async () => {
    const file = withoutColumns("moodle-responses", (title) => title.startsWith("Right"));
    const items = FIVE.map((item, at) => ({ ...item, key: ["5", "1/2", "eight", "12", "2.5"][at] }));
    expect(await readLines(file, { items })).toEqual(expectedLines("moodle-responses"));
    expect((await refusal(readResponses(file))).code).toBe("missing-key");
  });

  it("drops ZipGrade's spare bubbles", async () => {
    const rows = exportCells("zipgrade-phone").map((cells, row) => [
      ...cells,
      ...(row ? ["", "", "", ""] : ["Stu6", "Key6", "EarnedPt6", "PossPt6"]),
    ]);
    expect(await readLines(fromCells(rows))).toEqual(expectedLines("zipgrade-phone"));
  });

  it("reads ZipGrade's short format as a plain table", async () => {
    const file = csv(
      "QuizName,QuizClass,FirstName,LastName,StudentID,CustomID,Earned Points,Possible Points,PercentCorrect,QuizCreated,DataExported,Key Version,Q1,Q2",
      "Quiz 1,Period 1,Student,S001,1001,S001,1,2,50,3/3/2025 0:00,3/4/2025 15:23,A,1,0",
    );
    expect(await readLines(file)).toEqual(["S001,1,0"]);
  });
});

describe("shuffled tests", () => {
  it("follows a Blackboard question to wherever it stands", async () => {
    const rows = exportCells("blackboard");
    const swap = (cells) => [
      ...cells.slice(0, 3),
      ...cells.slice(9, 15),
      ...cells.slice(3, 9),
      ...cells.slice(15),
    ];
    const file = fromCells(rows.map((cells, row) => (row > 1 ? swap(cells) : cells)));
    expect(await readLines(file)).toEqual(expectedLines("blackboard"));
    expect((await refusal(readResponses(file, { items: FIVE }))).code).toBe("unknown-item");
  });

  it("keeps ZipGrade versions with different keys apart", async () => {
    const rows = exportCells("zipgrade-phone").slice(0, 3);
    rows[2].splice(11, 3, "B", "E", "E");
    const read = await readResponses(fromCells(rows));
    expect([read.items[0], read.items[5]]).toEqual(["Q1 (A)", "Q1 (B)"]);
    expect(linesOf(read)).toEqual(["S001,1,1,1,1,1,,,,,", "S002,,,,,,1,0,1,0,1"]);
  });
});
