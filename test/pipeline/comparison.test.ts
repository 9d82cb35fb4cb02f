import { randomNormal } from "d3-random";
import { expect, test } from "vitest";
import { seededRandom } from "../../shared/numerics/random.ts";
import { range } from "../../shared/numerics/statistics.ts";
import { compareMethods } from "../../shared/pipeline/comparison.ts";

const FINAL = { fit: {}, graphs: ["model"], notices: [] };
const scored = (values, units = values.map((_, unit) => `u${unit}`)) => ({
  scores: { units, values: { score: values } },
});
const failed = (inInput) => ({ failure: { error: { code: "x", message: "no" }, inInput } });

function compare(foldResults, incumbent) {
  const methods = Object.keys(foldResults);
  const tasks = methods.flatMap((method) => [null, 0].map((fold) => ({ method, fold, side: "candidate" })));
  const results = methods.flatMap((method) => [FINAL, foldResults[method]]);
  if (incumbent) {
    tasks.push({ method: methods[0], fold: 0, side: "incumbent" });
    results.push(incumbent);
  }
  const measures = [{ name: "score", description: "" }];
  const clearLead = { standardErrors: 2, least: 0.02 };
  return compareMethods(
    { methods, tasks, measures, clearLead, skipped: [], folds: 1, baselines: ["baseline"] },
    results,
  );
}

test("a lead is the paired difference, matched by unit and not by position", () => {
  const { comparison } = compare({
    first: scored([1, 2, 3], ["a", "b", "c"]),
    other: scored([6, 4, 2], ["c", "b", "a"]),
  });
  // The differences are 3, 2 and 1.
  expect(comparison.standings[1].lead.mean).toBe(2);
  expect(comparison.standings[1].lead.standardError).toBeCloseTo(1 / Math.sqrt(3), 12);
});

test("an equal method wins about as seldom as two standard errors promise, and a better one nearly always", () => {
  const noise = randomNormal.source(seededRandom("comparison"))(0, 0.2);
  const winRate = (advantage) =>
    range(400).filter(() => {
      const draw = (shift) => scored(range(40).map(() => shift + noise()));
      return compare({ first: draw(0), other: draw(advantage) }).winner.method === "other";
    }).length / 400;
  expect(winRate(0)).toBeLessThan(0.05);
  expect(winRate(0.2)).toBeGreaterThan(0.95);
});

test("a certain but trifling lead does not displace the default", () => {
  expect(compare({ first: scored([0, 0, 0]), other: scored([0.01, 0.01, 0.01]) }).winner.method).toBe(
    "first",
  );
});

test("a lead on the first measure is no release, and no successor, when a guard shows it clearly worse", () => {
  const measures = [{ name: "labels" }, { name: "answers", tolerance: 0.05 }];
  const result = (labels, answers) => ({
    scores: { units: ["a", "b"], values: { labels: [labels, labels], answers: [answers, answers] } },
  });
  const judge = (side, other) => {
    const methods = side === "candidate" ? ["first", "other"] : ["first"];
    const tasks = [
      ...methods.map((method) => ({ method, side: "candidate" })),
      { method: "first", side: "candidate" },
      { method: methods.at(-1), side },
    ];
    const work = { methods, tasks, measures, clearLead: { standardErrors: 2, least: 0.02 }, skipped: [] };
    return compareMethods(work, [...methods.map(() => FINAL), result(0.5, 0.8), other]);
  };
  expect(judge("candidate", result(0.9, 0.78)).winner.method).toBe("other");
  expect(judge("candidate", result(0.9, 0.4)).winner.method).toBe("first");
  expect(judge("incumbent", result(0.5, 0.9)).shortfall).toMatch(/answers/);
});

test("a baseline is shown but not released", () => {
  const { winner, comparison } = compare({ first: scored([0, 0, 0]), baseline: scored([1, 1, 1]) });
  expect([winner.method, comparison.standings[1].lead.mean]).toEqual(["first", 1]);
});

test("one failed method does not stop the others, but a fault in the settings does", () => {
  const { winner, comparison } = compare({ first: failed(false), other: scored([1, 1]) });
  expect(winner.method).toBe("other");
  expect(comparison.skipped).toEqual([{ method: "first", reason: "It failed: no" }]);
  expect(compare({ first: scored([1, 1]), other: failed(true) }).failure.inInput).toBe(true);
  expect(compare({ first: failed(false) }).failure.error.message).toBe("no");
});

test("a retrained model falls short only when clearly below the live one, on shared units or others", () => {
  const around = (centre) => range(30).map((unit) => centre + (unit % 3) / 10);
  const strangers = range(30).map((unit) => `other${unit}`);
  expect(compare({ first: scored(around(0.5)) }, scored(around(0.7))).shortfall).toMatch(/0\.200/);
  expect(compare({ first: scored(around(0.5)) }, scored(around(0.7), strangers)).shortfall).toMatch(/0\.200/);
  expect(compare({ first: scored(around(0.5)) }, scored(around(0.51))).shortfall).toBeUndefined();
  expect(compare({ first: scored(around(0.7)) }, scored(around(0.5))).shortfall).toBeUndefined();
});
