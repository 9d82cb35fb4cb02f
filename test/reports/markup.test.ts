import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { inspectionReport } from "../../app/reports/inspection-report.tsx";
import { replyReport } from "../../app/reports/reply-report.tsx";
import { range } from "../../shared/numerics/statistics.ts";
import { released } from "../support/released.ts";
import { fromCells } from "../tables/support.ts";
import { MARKUP } from "./replies.ts";

const marked = (name) => `${name}${MARKUP}`;
const table = (name, rows) => ({ ...fromCells(rows), name });
const GRADES = ["low", "high"].map((grade) => marked(grade).replace(";", ""));

const gradebook = table("gradebook.csv", [
  ["id", "final", marked("Tests"), marked("Essays")],
  ...range(12).map((row) => [marked(`S${row}`), GRADES[Number(row > 5 || row === 0)], row, row % 5]),
]);
const questions = table("questions.csv", [
  ["id", "text", "level"],
  ...range(24).map((row) => [
    marked(`Q${row}`),
    marked(`${["List", "QMatrix"][row % 2]} part ${row} `),
    row % 3 ? 1 : 6,
  ]),
]);
const bank = table("bank.csv", [
  ["item", "topic", "difficulty", "text"],
  ...range(10).map((row) => [marked(`Q${row}`), marked(`Topic ${row % 2}`), 1 + (row % 5), marked("Why?")]),
]);
const answers = table("answers.csv", [
  ["id", marked("Q0"), marked("Q1")],
  [marked("S1"), 1, 0],
]);

test.each([
  ["grades", gradebook, { methods: ["ridge"], scale: GRADES.join(";") }, gradebook],
  ["bloom", questions, { methods: ["naive-bayes"] }, questions],
  ["adaptive", bank, { methods: ["feed-forward"] }, answers],
])("markup stays text in both reports on a %s dataset", async (_, file, settings, query) => {
  const { ask, inspect } = await released(file, settings);
  const reply = { ...(await ask({ file: query })), dataset: MARKUP };
  const inspection = { ...(await inspect()), dataset: MARKUP };
  const [replyPage, inspectionPage] = [replyReport(reply), inspectionReport(inspection)].map((html) => {
    expect(html).not.toContain('<img class="planted"');
    return parseHTML(html).document;
  });
  expect(replyPage.querySelector("main").textContent).toContain(marked(file === questions ? "Q1" : "S1"));
  expect(inspectionPage.body.textContent).toContain(MARKUP);
});
