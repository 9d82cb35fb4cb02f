import { expect, test } from "vitest";
import { RIGHT, rightOrWrong, UNANSWERED, WRONG } from "../../shared/contracts/responses.ts";
import { stepRequestSchema } from "../../shared/contracts/steps.ts";
import { readRecorded } from "../../shared/tables/recorded.ts";
import { csv, refusal } from "./support.ts";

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
  [{ Q02: 2 }, "bad-value", "Q02"],
  [{ Q02: 1, q02: 0 }, "repeated-item", "q02"],
])("%j is refused", async (answers, code, column) => {
  expect(await refusal(read(answers))).toMatchObject({ code, row: 1, column });
});

test("numbers are points out of the release's full marks, in JSON and in a file, whoever else is there", async () => {
  const items = [2, 4, 3].map((points, at) => ({ name: `Q${at}`, points, marksArePoints: true }));
  const creditsOf = async (query) => {
    const { codes, distinct } = (await readRecorded(query, items)).responses;
    return [...codes.subarray(0, 3)].map((code) => distinct[code].credit);
  };
  const json = (answers) => ({ json: { students: [{ id: "a", answers }] } });
  for (const query of [
    json({ Q0: 1, Q1: 1, Q2: 1 }),
    { file: csv("id,Q0,Q1,Q2", "a,1,1,1") },
    { file: csv("id,Q0,Q1,Q2", "a,1,1,1", "b,2,4,3") },
  ]) {
    expect(await creditsOf(query)).toEqual([1 / 2, 1 / 4, 1 / 3]);
  }
  expect(await creditsOf(json({ Q0: true, Q1: 4, Q2: "75%" }))).toEqual([1, 1, 0.75]);
  const shares = csv("id,Q0,Q1,Q2", ...Array.from({ length: 30 }, (_, row) => `s${row},1,0.75,1`));
  expect(await refusal(creditsOf({ file: shares }))).toMatchObject({ code: "marks-or-points" });
});

test("a step's release and seconds may be null, as scripts write what they do not know", () => {
  const request = { release: null, answers: [{ item: "Q01", score: 1, seconds: null }] };
  expect(stepRequestSchema.parse(request)).toEqual(request);
});
