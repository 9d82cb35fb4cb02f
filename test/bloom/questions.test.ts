import { expect, test } from "vitest";
import { readQuestions } from "../../shared/kinds/bloom/questions.ts";
import { csv, refusal } from "../tables/support.ts";

const textsOf = async (...lines) => (await readQuestions(csv(...lines))).questions.map(({ text }) => text);

test.each([
  [["Define osmosis", "List three gases", "Compare ice, water and steam"]],
  [['"To be" opens which speech?', "Name its speaker."]],
])("plain text has a question on each line: %j", async (lines) => {
  expect(await textsOf(...lines)).toEqual(lines);
});

test("a header that is not known is refused, not tagged", async () => {
  expect(await refusal(readQuestions(csv("Exam questions", "List three gases")))).toMatchObject({
    code: "missing-column",
  });
});

test("a question without a level is not taken for a note", async () => {
  const question = "Notes on a stave show which two things?";
  expect(await textsOf("text,level", "Define pitch.,1", `${question},`)).toEqual(["Define pitch.", question]);
});

const read = async (...lines) => (await readQuestions(csv(...lines))).questions;

test.each([
  [["Define osmosis.\tanalyze", "Explain why, and how, ice floats\tUnderstand"]],
  [["Level 4\tDefine osmosis.", "2\tExplain why, and how, ice floats"]],
  [["1\tDefine osmosis.\t4", "2\tExplain why, and how, ice floats\t2"]],
  [["1.\tDefine osmosis.\tanalyze", "2.\tExplain why, and how, ice floats\t2"]],
  [['"analyze","Define osmosis.",""', '"2","Explain why, and how, ice floats",""', ",,"]],
  [["Define osmosis.,4", '"Explain why, and how, ice floats",2']],
  [["Define osmosis.; Analyse", "Explain why, and how, ice floats; 2"]],
  [["Wording\tBloom's", "Define osmosis.\t4", "Explain why, and how, ice floats\t2"]],
])("a level beside a pasted question is its aim: %j", async (lines) => {
  expect(await read(...lines)).toMatchObject([
    { id: "1", text: "Define osmosis.", intended: 4 },
    { id: "2", text: "Explain why, and how, ice floats", intended: 2 },
  ]);
});

test("a number that ends a question is not its level", async () => {
  const lines = ["Find the mean of 2, 4, 6.", "Find the mean of 1, 3, 5", "Continue the series 1,2,3"];
  expect(await textsOf(...lines)).toEqual(lines);
});

test("a slip in a pasted level is told at its row", async () => {
  expect(await refusal(readQuestions(csv("Define mass.\t1", "", "Define force.\taply")))).toMatchObject({
    code: "bad-level",
    row: 3,
  });
});

test.each([
  [["Which is a gas?", "A) iron", "B) neon", "C) tin"]],
  [["Which is a gas?\tiron\tneon\ttin"]],
  [["question,Option A,Option B,Option C,Option D", "Which is a gas?,iron,neon,tin,"]],
  [["text,options", "Which is a gas?,iron | neon | tin"]],
])("options join their question: %j", async (lines) => {
  expect(await textsOf(...lines)).toEqual(["Which is a gas?\nA) iron\nB) neon\nC) tin"]);
});

test("lettered tasks stay questions of their own", async () => {
  expect(await textsOf("Read the poem.", "a) Name its author.", "b) Explain its title.")).toHaveLength(3);
});
