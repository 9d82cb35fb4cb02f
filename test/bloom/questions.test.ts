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
