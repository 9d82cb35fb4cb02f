import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { addSkill, box } from "./quizzes.ts";
import { cellsOf, drop, follow, press, review, useBrowser } from "./visit.ts";

const { scratch, visit, serve } = useBrowser();

test("a teacher adds this week's quiz to a course with one file and its ticks", async () => {
  const page = await visit(await serve());
  await press(page, "Try the course example");
  await page.getByText("After week 6, weighing").waitFor();
  await review(page, "course");
  await follow(page, "S02");
  await page.getByRole("heading", { name: "The chance of mastery, quiz by quiz" }).waitFor();
  await review(page, "course-student");

  await follow(page, "Add a quiz");
  const folder = scratch.write("week", {
    "export.csv": readFileSync("examples/course/week 6/responses.csv", "utf8"),
  });
  await drop(page, `${folder}/export.csv`);
  await addSkill(page, "Decimals");
  for (const item of ["Q1", "Q4", "Q7"]) await box(page, item, "Decimals").check();
  for (const item of ["Q2", "Q5", "Q8"]) await box(page, item, "Adding fractions").check();
  await review(page, "course-quiz");
  await press(page, "Save and see the class");
  await page.getByText("After week 7, weighing").waitFor();
  expect((await cellsOf(page, "Students by skill"))[0]).toHaveLength(8);
  await page.getByRole("img", { name: "Share who have mastered Decimals, by quiz" }).waitFor();

  await follow(page, "Checks");
  await page.getByRole("heading", { name: "Shares mastered, and transitions" }).waitFor();
  await review(page, "course-checks");
  await follow(page, "Add a quiz");
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Remove week 7");
  await page.getByRole("button", { name: "Remove week 7" }).waitFor({ state: "detached" });
  await follow(page, "Results");
  await page.getByText("After week 6, weighing").waitFor();
});
