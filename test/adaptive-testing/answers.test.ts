import { describe, expect, it } from "vitest";
import { answerMarker } from "../../shared/adaptive-testing/answers.ts";
import { RIGHT, UNANSWERED, WRONG } from "../../shared/contracts/responses.ts";
import { stepRequestSchema } from "../../shared/contracts/steps.ts";

const items = [{ name: "Q 1", key: "Lisbon" }, { name: "007" }, { name: "__proto__", key: "0.5" }];
const mark = answerMarker(items);

describe("a request's answers", () => {
  it.each([
    [{ item: "Q 1", score: 1 }, 0, RIGHT],
    [{ item: " q  1", score: 0 }, 0, WRONG],
    [{ item: "007", score: null }, 1, UNANSWERED],
    [{ item: "Q 1", response: " lisbon" }, 0, RIGHT],
    [{ item: "Q 1", response: "Porto" }, 0, WRONG],
    [{ item: "007", response: " " }, 1, UNANSWERED],
    [{ item: "__proto__", response: "0,50" }, 2, RIGHT],
  ])("marks %j", (answer, item, expected) => {
    expect(mark([answer])).toEqual([{ item, mark: expected }]);
  });

  it.each([
    [[{ item: "7", score: 1 }], "unknown-item", '"7"'],
    [[{ item: "constructor", score: 1 }], "unknown-item", '"constructor"'],
    [
      [
        { item: "Q 1", score: null },
        { item: "q 1", score: 1 },
      ],
      "repeated-item",
      '"q 1"',
    ],
    [[{ item: "Q 1" }], "bad-answer", '"Q 1"'],
    [[{ item: "Q 1", score: 1, response: "x" }], "bad-answer", '"Q 1"'],
    [[{ item: "007", response: "x" }], "bad-answer", '"007"'],
  ])("refuses %j, naming the item and not its key", (answers, code, name) => {
    expect(() => mark(answers)).toThrow(
      expect.objectContaining({ code, message: expect.stringContaining(name) }),
    );
    expect(() => mark(answers)).not.toThrow(/lisbon/i);
  });

  it.each([
    { relase: 2, answers: [] },
    { answers: [{ item: "a", score: 1.5 }] },
    { answers: [{ item: "a", score: 1, seconds: -1 }] },
  ])("does not let %j pass for a request", (request) => {
    expect(stepRequestSchema.safeParse(request).success).toBe(false);
  });
});
