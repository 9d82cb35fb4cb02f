import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { addSkill, box, rename } from "./quizzes.ts";
import { cellsOf, drop, follow, press, review, useBrowser } from "./visit.ts";

const { visit, serve } = useBrowser();

test("a teacher adds this week's quiz to a course with one file and its ticks, and takes it out again", async () => {
  const page = await visit(await serve());
  await press(page, "Try the course example");
  await page.getByText("After week 6, weighing").waitFor();
  await review(page, "course");
  await follow(page, "S02");
  await page.getByRole("heading", { name: "The chance of mastery, quiz by quiz" }).waitFor();
  await review(page, "course-student");

  await follow(page, "Add or edit");
  await drop(page, { "export.csv": readFileSync("examples/course/week 6/responses.csv") });
  await follow(page, "Next: skills");
  await addSkill(page, "Decimals");
  for (const item of ["Q1", "Q4", "Q7"]) await box(page, item, "Decimals").check();
  for (const item of ["Q2", "Q5", "Q8"]) await box(page, item, "Adding fractions").check();
  await page.reload();
  await rename(page, "Adding fractions", "Sums");
  await review(page, "course-quiz");
  await follow(page, "Your judgements");
  await press(page, "S01, Decimals: not judged");
  await press(page, "Save and see the class");
  await page.getByText("After week 7, weighing").waitFor();
  expect((await cellsOf(page, "Students by skill"))[0]).toHaveLength(8);
  await page.getByRole("img", { name: "Share who have mastered Decimals, by quiz" }).waitFor();
  const stored = async (file, quiz) =>
    (await fetch(new URL(`/v1/datasets/course/files/${file}?quiz=${quiz}`, page.url()))).text();
  expect(await stored("labels.csv", "week 7")).toMatch(/Decimals\nS01,+1\n$/);
  expect(await stored("qmatrix.csv", "week 6")).toContain("Sums");

  await follow(page, "Checks");
  await page.getByRole("heading", { name: "Shares mastered, and transitions" }).waitFor();
  await review(page, "course-checks");
  await follow(page, "Add or edit");
  await press(page, "Remove week 7");
  await page.getByLabel("Name of week 6").fill("Review");
  await review(page, "course-quizzes");
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Save the list");
  await page.getByLabel("Name of Review").waitFor();
  await follow(page, "Results");
  await page.getByText("After Review, weighing").waitFor();
});
