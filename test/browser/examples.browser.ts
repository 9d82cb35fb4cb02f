import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import Papa from "papaparse";
import { expect, test } from "vitest";
import {
  cellsOf,
  downloaded,
  drop,
  follow,
  fromMenu,
  pagesInPrint,
  press,
  review,
  useBrowser,
} from "./visit.ts";

const { scratch, visit, serve } = useBrowser();

const rowsOf = (path) => Papa.parse(readFileSync(path, "utf8"), { header: true, skipEmptyLines: true }).data;

async function openExample(name) {
  const page = await visit(await serve());
  await press(page, `Try the ${name} example`);
  await page.getByRole("link", { name: "Checks", exact: true }).waitFor();
  return page;
}

/** Saves the report that the page offers, and opens it from the disk. */
async function openReport(page, name, save = () => fromMenu(page, "The whole report")) {
  const folder = scratch.write(name, { "report.html": await save() });
  const report = await visit(pathToFileURL(`${folder}/report.html`).href);
  await review(report, name);
  return report;
}

async function openChecks(page, name) {
  await follow(page, "Checks");
  await page.getByRole("heading", { name: "Why this method is live" }).waitFor();
  await review(page, `${name}-in-page`);
  return openReport(page, name, () => downloaded(page, "Download the report"));
}

/** Types `respond(item)` to every question, and gives the replies that reached the browser before the end. */
async function takeTest(page, items, respond) {
  const replies = [];
  const after = async (action) => {
    const [response] = await Promise.all([page.waitForResponse(/\/next\?/), action()]);
    return response.json();
  };
  // The page draws a seed for each test taker, which would make every run of this test a different one.
  await page.evaluate("crypto.getRandomValues = (numbers) => numbers.fill(7)");
  await follow(page, "Take a test");
  for (let step = await after(() => press(page, "Start the test")); !step.done; ) {
    replies.push(step);
    await page.getByText(`Question ${replies.length}`, { exact: true }).waitFor();
    if (replies.length === 1) await review(page, "test-question");
    await page.getByLabel("Your answer").fill(respond(items.find(({ item }) => item === step.item)));
    step = await after(() => page.keyboard.press("Enter"));
  }
  await page.getByText(`Finished after ${replies.length} items`).waitFor();
  return replies;
}

test("the exam example: a new class, its report, the checks and an adaptive test", async () => {
  const page = await openExample("exam");
  await page.getByRole("heading", { name: "Students by skill" }).waitFor();
  await review(page, "exam-results");
  await follow(page, "Edit");
  await follow(page, "Skills");
  await page.getByRole("checkbox").first().waitFor();
  await review(page, "exam-skills");
  await follow(page, "Another class");
  await press(page, "Use the example's new file");
  const report = await openReport(page, "class-report");
  const students = rowsOf("examples/exam.new.csv");
  expect((await cellsOf(report, "Students by skill")).map(([id]) => id)).toEqual(
    students.map(({ id }) => id),
  );
  await press(report, "Decimals");
  const chances = (await cellsOf(report, "Students by skill")).map((cells) =>
    Number(cells[5].match(/(\d+)%/)[1]),
  );
  expect(chances).toEqual(chances.toSorted((a, b) => a - b));
  await follow(report, students[1].id);
  await review(report, "student-report");
  await follow(report, "← Whole class");
  await follow(report, "A page for each student");
  await report.getByRole("button", { name: `Print ${students.length} pages` }).waitFor();
  expect(await pagesInPrint(report, "Letter")).toBe(students.length);

  const checks = await openChecks(page, "mastery-checks");
  expect(await cellsOf(checks, "Items")).toHaveLength(rowsOf("examples/exam/qmatrix.csv").length);
  expect(await checks.getByRole("img", { name: /Heat map/ }).count()).toBe(1);

  await takeTest(page, rowsOf("examples/exam/qmatrix.csv"), (item) =>
    item.Decimals === "1" ? "no idea" : item.key,
  );
  await page.getByText("Should work next on: Decimals").waitFor();
  await review(page, "test-result-mastery");
});

test("the gradebook example predicts grades, and says that they are advice", async () => {
  const page = await openExample("gradebook");
  await follow(page, "Edit");
  await page.getByLabel("Grade scale").waitFor();
  await review(page, "gradebook-edit");
  await follow(page, "Predict grades");
  await drop(page, "examples/gradebook.new.csv");
  const report = await openReport(page, "grades-report");
  expect(await cellsOf(report, "Predicted grades")).toHaveLength(rowsOf("examples/gradebook.new.csv").length);
  expect(await report.locator("main").innerText()).toMatch(/advice/i);
  const checks = await openChecks(page, "grades-checks");
  expect((await cellsOf(checks, "Worth a second look")).length).toBeGreaterThan(0);
});

test("the questions example tags a file of questions", async () => {
  const page = await openExample("questions");
  await drop(page, "examples/questions.new.csv");
  const report = await openReport(page, "bloom-report");
  const texts = (await cellsOf(report, "Questions and their levels")).map(([, text]) => text);
  expect(texts).toEqual(rowsOf("examples/questions.new.csv").map(({ text }) => text));
  await openChecks(page, "bloom-checks");
});

test("typed questions are coached without a dataset", async () => {
  const page = await visit(await serve());
  await follow(page, "Bloom's levels");
  await page
    .getByLabel("Or type questions")
    .fill("List the planets of the solar system.\nDesign an experiment to test your own idea.");
  await page.getByLabel("Intended level").selectOption("Create");
  await page.getByLabel("Blueprint").fill("create=100");
  await review(page, "bloom-form");
  await press(page, "Tag the questions");
  await page.getByRole("heading", { name: "Q1: meant as create, reads as remember" }).waitFor();
  expect(await page.locator("blockquote mark").allInnerTexts()).toContain("List");
  expect((await cellsOf(page, "The mix of levels")).at(-1).at(-1)).toBe("▲ 1 more");
  await review(page, "bloom-coach");
});

test("a test from the bank is scored on the server, and no key reaches the browser", async () => {
  const page = await openExample("bank");
  const bank = rowsOf("examples/bank/bank.csv");
  const fetched = [];
  page.on("request", (request) => fetched.push(new URL(request.url()).pathname));
  await page.reload();
  await page.getByRole("button", { name: "Start the test" }).waitFor();
  await review(page, "test-start");
  const replies = await takeTest(page, bank, ({ topic, key }) => (topic === "Ratios" ? "no idea" : key));
  expect(new Set(replies.flatMap(Object.keys))).toEqual(
    new Set(["release", "done", "item", "text", "keyed"]),
  );
  expect(fetched.filter((path) => /files|export|draft/.test(path))).toEqual([]);
  const levels = Object.fromEntries(
    (await cellsOf(page, "Level by topic")).map(([topic, level]) => [topic, Number(level)]),
  );
  expect(levels.Ratios).toBeLessThanOrEqual(2);
  expect(levels.Fractions).toBeGreaterThanOrEqual(4);
  await review(page, "test-result-levels");

  await follow(page, "Place a class");
  await drop(page, {
    "class.csv": `id,${bank.map(({ item }) => item)}\nS001,${bank.map(({ difficulty }) => Number(difficulty < 4))}\n`,
  });
  await openReport(page, "levels-report");
  await openChecks(page, "adaptive-checks");
});
