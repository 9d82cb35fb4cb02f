import { expect, it } from "vitest";
import { readQMatrix } from "../../../shared/kinds/mastery/data/qmatrix-file.ts";
import { MAX_SKILLS } from "../../../shared/tables/limits.ts";
import { csv, refusal } from "../../tables/support.ts";

async function needsOf(...lines) {
  const { items, skills, itemSkills } = await readQMatrix(csv(...lines));
  return items.map(
    ({ name }, item) => `${name}: ${itemSkills[item].map((skill) => skills[skill]).join(" + ")}`,
  );
}

it.each([
  ["ticks", ["Item,sum,mean", "Q1,x,", "Q2,X,✓"]],
  ["an untitled corner", [",sum,mean", "Q1,1,0", "Q2,1,1"]],
  ["totals", ["item,sum,mean,Total", "Q1,1,0,1", "Q2,1,1,2", "Total,2,1,3"]],
  ["remarks", ["topic,item,sum,mean,difficulty,Hinweis", "aa,Q1,1,0,1,neu", "bb,Q2,1,1,3,alt"]],
  ["an id beside the question", ["question,id,sum,mean", "Add,Q1,1,0", "Average,Q2,1,1"]],
  ["lists", ["item,skills", "Q1,sum", "Q2,mean; SUM ;mean"]],
  ["a full stop after a list", ["item,skills", "Q1,sum", "Q2,mean; sum."]],
  ["lists with commas", ["item;skills", "Q1;sum", "Q2;sum, mean"]],
  ["skills as rows, though they are named like summaries", ["skill,Q1,Q2", "sum,1,1", "mean,0,1"]],
])("reads a Q-matrix with %s", async (_, lines) => {
  expect(await needsOf(...lines)).toEqual(["Q1: sum", "Q2: sum + mean"]);
});

it("keeps a comma that is part of a skill's name", async () => {
  expect(await needsOf("item,skills", 'Q1,"lines, angles"', "Q2,area")).toEqual([
    "Q1: lines, angles",
    "Q2: area",
  ]);
});

it("keeps skills that are called text or points", async () => {
  expect(await needsOf("item,text,points", "Q1,1,0", "Q2,0,1")).toEqual(["Q1: text", "Q2: points"]);
});

it("keeps a skill called text that every item needs, and doubts keys that look like a skill", async () => {
  const read = await readQMatrix(csv("item,key,text", "Q1,1,1", "Q2,0,1"));
  expect(read).toMatchObject({ skills: ["text"], notices: [{ code: "key-or-skill" }] });
});

it("keeps an item without skills and a skill without items", async () => {
  const read = await readQMatrix(csv("item,a,b", "Q1,1,0", "Q2,0,0"));
  expect(read).toMatchObject({ skills: ["a", "b"], itemSkills: [[0], []] });
});

it.each([
  [["item,Text,a,KEY,points", "Q1,Add,1,0,2", "Q2,,1,1,"]],
  [["skill,Q1,Q2", "text,Add,", "a,1,1", "key,0,1", "points,2,"]],
])("reads text, key and points either way round", async (lines) => {
  const { items, skills } = await readQMatrix(csv(...lines));
  expect(skills).toEqual(["a"]);
  expect(items).toEqual([
    { name: "Q1", text: "Add", key: "0", points: 2 },
    { name: "Q2", key: "1" },
  ]);
});

it.each([
  ["a 2", ["item,a,b", "Q1,1,2"], { code: "bad-value", row: 2, column: "b" }],
  ["a word", ["item,a,b", "Q1,1,0", "Q2,0,maybe"], { code: "bad-value", row: 3, column: "b" }],
  ["a 2, transposed", ["skill,Q1,Q2", "a,1,0", "b,2,1"], { code: "bad-value", row: 3, column: "Q1" }],
  ["a repeated item", ["item,a", "Q1,1", "q1,0"], { code: "duplicate-id", row: 3 }],
  ["a repeated skill", ["item,a,A", "Q1,1,0"], { code: "duplicate-column", row: 1 }],
  ["a short row", ["item,a,b", "Q1,1,0", "Q2,1"], { code: "ragged-row", row: 3 }],
  ["an untitled skill", ["item,a,,b", "Q1,1,1,0"], { code: "missing-title", column: "C" }],
  ["a list that spills over", ["item;skills", "Q1;a;b", "Q2;a"], { code: "ragged-row", row: 2 }],
  ["nothing filled in", ["item,skills,text,key", "Q1,,,"], { code: "no-skills" }],
  [
    "too many skills",
    ["item,skills", `Q1,${Array.from({ length: MAX_SKILLS + 1 }, (_, at) => at).join(";")}`],
    { code: "too-large" },
  ],
])("refuses a Q-matrix with %s", async (_, lines, expected) => {
  expect(await refusal(readQMatrix(csv(...lines)))).toMatchObject(expected);
});
