import { expect, it } from "vitest";
import { readLabels } from "../../../shared/kinds/mastery/data/labels.ts";
import { labelsTemplate } from "../../../shared/kinds/mastery/data/sheets.ts";
import { csvBytes } from "../../../shared/tables/write.ts";
import { codes, csv, refusal } from "../../tables/support.ts";

const CLASS = { ids: ["007", "S2", "S3"], skills: ["add", "take away"] };

it.each([
  ["in another order", ["Take_Away,ID,add", ",S3,0", "0,007,1"], []],
  ["in words, beside a name", ["id,name,add,take away", "007,x,Mastered,not yet", "s3,y,no,NA"], []],
  [
    "with a student who is not in the responses",
    ["id,add,take away", "007,1,0", "7,0,1", "S3,0,"],
    ["unknown-students"],
  ],
])("places labels %s, and leaves the rest unjudged", async (_, lines, notices) => {
  const read = await readLabels(csv(...lines), CLASS);
  expect([[...read.labels], codes(read)]).toEqual([[1, -1, 0, 0, -1, 0], notices]);
});

it("names a skill that has no column", async () => {
  const read = await readLabels(csv("id,take away", "S2,1"), CLASS);
  expect([[...read.labels], codes(read)]).toEqual([[0, 0, 0, 1, 0, 0], ["unlabelled-skills"]]);
});

it.each([[CLASS.skills], [[]]])("takes an untouched template as no labels", async (skills) => {
  const bytes = csvBytes(labelsTemplate(CLASS.ids, skills));
  expect((await readLabels({ name: "labels.csv", bytes }, CLASS)).labels).toEqual(new Int8Array(6));
});

it.each([
  ["an unknown skill", ["id,add,times", "S2,1,0"], { code: "unknown-skill", row: 1, column: "times" }],
  ["no known student", ["id,add", "7,1"], { code: "unknown-student", row: 2, column: "id" }],
  ["a repeated student", ["id,add", "S2,1", "s2,0"], { code: "duplicate-id", row: 3 }],
  ["a probability", ["id,add", "S2,0.7"], { code: "bad-value", row: 2, column: "add" }],
  ["a short row", ["id,add,take away", "S2,1"], { code: "ragged-row", row: 2 }],
])("refuses labels with %s", async (_, lines, expected) => {
  expect(await refusal(readLabels(csv(...lines), CLASS))).toMatchObject(expected);
});
