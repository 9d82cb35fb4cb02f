import { expect, test } from "vitest";
import { RIGHT, rightOrWrong, UNANSWERED, WRONG } from "../../shared/contracts/responses.ts";
import { stepRequestSchema } from "../../shared/contracts/steps.ts";
import { readRecorded } from "../../shared/tables/recorded.ts";
import { refusal } from "./support.ts";

const ITEMS = [{ name: "Q01", key: "B" }, { name: "Q02" }];
const read = (answers) => readRecorded({ json: { students: [{ id: "a", answers }] } }, ITEMS);

test.each([
  [{ Q01: "b) Paris", Q02: "0" }, [RIGHT, WRONG]],
  [{ Q01: "NA", Q02: " " }, [UNANSWERED, UNANSWERED]],
  [{ "question 2": true }, [UNANSWERED, RIGHT]],
])("JSON is read as a file would be: %j", async (answers, marks) => {
  expect([...rightOrWrong((await read(answers)).responses)]).toEqual(marks);
});

test.each([
  [{ Q01: "1" }, "bad-value", "Q01"],
  [{ Q02: "0.5" }, "bad-value", "Q02"],
  [{ Q02: 1, q02: 0 }, "repeated-item", "q02"],
])("%j is refused", async (answers, code, column) => {
  expect(await refusal(read(answers))).toMatchObject({ code, row: 1, column });
});

test("a step's release and seconds may be null, as scripts write what they do not know", () => {
  const request = { release: null, answers: [{ item: "Q01", score: 1, seconds: null }] };
  expect(stepRequestSchema.parse(request)).toEqual(request);
});
