import { createHash } from "node:crypto";
import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { replyReport } from "../../app/reports/reply-report.tsx";
import { masteryReply } from "./replies.ts";

const open = (reply) => parseHTML(replyReport(reply)).document;
const textsOf = (root, selector) =>
  [...root.querySelectorAll(selector)].map(({ textContent }) => textContent.trim());

const student = (id, mastery, evidence, answers) => ({
  id,
  mastery,
  evidence,
  answers,
  profile: mastery.map(Math.round),
  confidence: 0.5,
});
const SMALL_CLASS = {
  ...masteryReply(),
  skills: ["Unasked", "Adding", "Halving"],
  items: [
    { name: "A", skills: [1] },
    { name: "B", text: "Halve 3 + 5.", skills: [1, 2] },
    { name: "C", skills: [2] },
  ],
  students: [
    student("S1", [0.1, 1, 0.02], [0, 2, 1], [1, 0, null]),
    student("S2", [0.1, 0.697, 0.3], [0, 2, 2], [1, 0, 0]),
  ],
};

test("the grid tells the four calls apart in symbols and words, without a script", () => {
  expect(textsOf(open(SMALL_CLASS), ".grid .call")).toEqual([
    ...["–no evidence", "✓mastered 99%", "○not yet 2%"],
    ...["–no evidence", "?uncertain 69%", "○not yet 30%"],
  ]);
});

test("skills run from the weakest, and one that nobody was asked about is not weak", () => {
  expect(textsOf(open(SMALL_CLASS), ".skill-line strong")).toEqual(["Halving", "Adding", "Unasked"]);
});

test("a student's page shows the answers behind each call", () => {
  const page = open(SMALL_CLASS).getElementById("student-1");
  const answers = [...page.querySelectorAll(".evidence")].map((skill) => textsOf(skill, ".answers li"));
  expect(answers).toEqual([[], ["✓ A right", "✗ B wrong"], ["✗ B wrong"]]);
  expect(page.textContent).toContain("Right on 1 of 2 items. 1 item not answered.");
  expect(page.textContent).toContain("1 missed item also needed a skill that is not there yet.");
  expect(page.textContent).toContain("Halve 3 + 5.");
  expect(page.textContent).not.toContain("S2");
});

test("the policy allows the report's own script and styles, and nothing else", () => {
  const document = open(SMALL_CLASS);
  const hashOf = (selector) =>
    createHash("sha256").update(document.querySelector(selector).textContent).digest("base64");
  expect(document.querySelector("meta[http-equiv]").getAttribute("content")).toBe(
    `default-src 'none'; style-src 'sha256-${hashOf("style")}'; script-src 'sha256-${hashOf("script:not([type])")}'; base-uri 'none'; form-action 'none'`,
  );
});

test("a class of nobody still makes a report", () => {
  expect(open({ ...SMALL_CLASS, students: [] }).querySelector("main").textContent).not.toMatch(
    /NaN|undefined/,
  );
});
