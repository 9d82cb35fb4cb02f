import { expect, it } from "vitest";
import { stepText } from "../../app/cli/text/step.ts";

it("prints no probability that contradicts its call, or that claims certainty", () => {
  const mastery = [0.697, 0.7, 0.303, 0.3, 1, 0];
  const result = { mastery, evidence: mastery.map(() => 3), confidence: 0.2 };
  const detail = { skills: [..."abcdef"] };
  const text = stepText({ done: true, reason: "confident", release: 1, result, detail });
  expect([...text.matchAll(/^[a-f] +(\D+?) +(\d\.\d\d)/gm)].map(([, call, p]) => `${call} ${p}`)).toEqual([
    "uncertain 0.69",
    "mastered 0.70",
    "uncertain 0.31",
    "not yet 0.30",
    "mastered 0.99",
    "not yet 0.01",
  ]);
});
