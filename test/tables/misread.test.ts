import { expect, it } from "vitest";
import { readQMatrix } from "../../shared/kinds/mastery/data/qmatrix-file.ts";
import { readResponses } from "../../shared/tables/responses.ts";
import { csv, named, readSample, refusal, sampleLines, tableOf } from "./support.ts";

it.each([
  ...["assistments", "canvas-new-quizzes", "canvas-picture-options", "datashop", "kahoot", "openedx"],
  ...["moodle-attempt-order-language", "moodle-responses-random-order", "moodle-responses-tolerance"],
  ...["msforms-anonymous-merged", "prairielearn", "qmatrix-no-skill-names", "r-numbered-rows"],
  ...["r-unnamed-matrix", "r-write-table", "webwork", "zipgrade-note-wrong-column"],
])("reads %s", async (name) => {
  expect(tableOf(await readSample(name))).toEqual(sampleLines(name));
});

it.each([
  ["missing-codes-marks", "--missing 9", { missing: ["9"] }],
  ["missing-codes-with-key", "--missing", { missing: [9, "99.0", -99] }],
  ["qmatrix-no-item-column", "--match-by-position", { matchByPosition: true }],
  [
    "google-sheet-true-false",
    '"key"',
    {},
    [
      { name: "Is 9 prime?", key: "FALSE" },
      { name: "Is 7 prime?", key: "true" },
    ],
  ],
])("refuses %s with the remedy %s, which works", async (name, remedy, settings, known?) => {
  expect((await refusal(readSample(name))).message).toContain(remedy);
  expect(tableOf(await readSample(name, settings, known))).toEqual(sampleLines(name));
});

it("reads responses without any titles when items are matched by position", async () => {
  const read = await readResponses(csv("1,0,NA", "0,1,1"), { marking: { matchByPosition: true } });
  expect(tableOf(read)).toEqual(["id,Q1,Q2,Q3", "1,1,0,", "2,0,1,1"]);
});

it("names ids of a long table that differ only in their spelling", async () => {
  const { notices } = await readResponses(csv("id,item,score", "ana,Q1,1", "Ana,Q2,1", "bo,Q1,0"));
  expect(notices).toMatchObject([{ message: expect.stringContaining('"ana" and "Ana"') }]);
});

it("names the column of ids that was used", async () => {
  expect((await readSample("zipgrade-note-wrong-column")).notices[0].message).toContain('"StudentID"');
});

it.each([
  ['"[4, 6]"', "[4]"],
  ["[4 6]", "[4]"],
  ["\"['4', '6']\"", "['4']"],
  ['"c(4, 6)"', "4"],
])("reads the skills %s", async (both, one) => {
  const qmatrix = await readQMatrix(csv("item_id,knowledge_code", `1,${both}`, `2,${one}`));
  expect(qmatrix).toMatchObject({ skills: ["4", "6"], itemSkills: [[0, 1], [0]] });
});

it.each([
  [["1,0", "0,1", "1,1"], { matchByPosition: true }],
  [["E1,1,0", "E2,0,1", "E3,1,1"], {}],
  [["skills", "skill1", "skill2", "skill1;skill2"], { matchByPosition: true }],
])("reads the bare Q-matrix %j", async (lines, settings) => {
  expect(
    await readQMatrix(csv(...lines), { responses: csv("id,E1,E2,E3", "a,1,0,1"), settings }),
  ).toMatchObject({
    items: named("E1", "E2", "E3"),
    skills: ["skill1", "skill2"],
    itemSkills: [[0], [1], [0, 1]],
  });
});
