import { pathToFileURL } from "node:url";
import { strFromU8, unzipSync } from "fflate";
import { expect, onTestFinished, test, vi } from "vitest";
import { startEmulator } from "../aws/support/emulator.ts";
import { startServer } from "../support/cli.ts";
import {
  addSkill,
  box,
  CLASS,
  dropIn,
  expectTrueCalls,
  ITEMS,
  idOf,
  KEYED_QMATRIX,
  lettersExport,
  moodleExport,
  nameOf,
  QUICK,
  rename,
  SKILLS,
  saveAndSee,
  skillOf,
  storedText,
} from "./quizzes.ts";
import {
  cellsOf,
  downloaded,
  follow,
  fromMenu,
  pagesInPrint,
  press,
  printed,
  review,
  useBrowser,
} from "./visit.ts";

const { scratch, visit, serve } = useBrowser();

async function tickByKeyboard(page) {
  for (const skill of SKILLS) await addSkill(page, skill);
  // Down the items, zigzagging between the two skills.
  await box(page, "Q1", "Adding").focus();
  for (const item of ITEMS) {
    for (const key of ["Space", "ArrowDown", skillOf(item) === 0 ? "ArrowRight" : "ArrowLeft"])
      await page.keyboard.press(key);
  }
}

test("a teacher goes from a Moodle export to the class, its handouts and its scores", async () => {
  const url = await serve();
  const page = await visit(url);
  await page.getByRole("button", { name: "Try the exam example" }).waitFor();
  await review(page, "home-empty");
  await page.getByLabel("Name").fill("Quiz 3/4");
  await press(page, "Create");
  expect(await page.getByRole("alert").innerText()).toContain("without /");
  await page.getByLabel("Name").fill("Year 7 quiz");
  await press(page, "Create");
  await page.getByText("Drop in the quiz's export").waitFor();
  await review(page, "answers-empty");
  await dropIn(page, { "MATH7-Quiz 3-grades.csv": moodleExport() });
  await page.getByText("32 students and 10 items").waitFor();
  await review(page, "answers-read");

  await follow(page, "Next: skills");
  await tickByKeyboard(page);
  await review(page, "skills-grid");
  await follow(page, "Your judgements");
  await page.getByLabel("Find a student").fill("eleve");
  for (const cell of ["Adding: not judged", "Comparing: not judged", "Comparing: mastered"])
    await press(page, `${nameOf(1)}, ${cell}`);
  await page.getByLabel("Find a student").fill("");
  await review(page, "judgements-grid");
  await saveAndSee(page);
  expect(await storedText(url, "labels.csv", "Year 7 quiz")).toBe(`id,Adding,Comparing\n${idOf(1)},1,0\n`);

  await follow(page, "Quizzes");
  await follow(page, "Year 7 quiz");
  await page.getByRole("heading", { name: "Students by skill" }).waitFor();
  await expectTrueCalls(page);
  await review(page, "results");
  expect(String(await fromMenu(page, "Table as CSV"))).toMatch(/^\ufeffid,Adding,Comparing.*Élève/s);
  expect(String(await fromMenu(page, "Table for Excel"))).toMatch(/^PK/);
  expect(String(await fromMenu(page, "Scores for Moodle"))).toContain(`${idOf(1)},${nameOf(1)},50,100,0`);
  expect(String(await fromMenu(page, "Scores for Canvas"))).toContain("\nPoints Possible,,,,,100,100,100");
  const pages = Object.values(unzipSync(await fromMenu(page, "A file for each student"))).map((bytes) =>
    strFromU8(bytes),
  );
  expect(pages.map((html) => CLASS.filter((student) => html.includes(idOf(student))))).toEqual(
    CLASS.map((one) => [one]),
  );
  scratch.write("saved", { "report.html": await fromMenu(page, "The whole report") });

  await follow(page, nameOf(1));
  await page.getByText("Should work next on: Comparing").waitFor();
  await review(page, "student");
  expect(await pagesInPrint(page, "Letter")).toBe(1);
  expect(String(await downloaded(page, "Download this page")).match(/s\d+@example/g)).toEqual([
    "s001@example",
  ]);
  await follow(page, "Checks");
  await page.goBack();
  await page.getByText("Should work next on: Comparing").waitFor();
  await page.goBack();
  await follow(page, nameOf(1));
  await page.getByText("Should work next on: Comparing").waitFor();

  const report = await visit(pathToFileURL(scratch.path("saved", "report.html")).href);
  await follow(report, nameOf(2));
  await report.getByText("Should work next on: Adding").waitFor();
  expect(await printed(report)).not.toContain(nameOf(1));
});

test("on the emulated S3 store, a quiz is made, corrected and taken back", async () => {
  const emulator = await startEmulator();
  onTestFinished(emulator.stop);
  vi.stubEnv("AWS_ENDPOINT_URL", emulator.endpoint);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { url, stop } = await startServer(`s3://${await emulator.makeBucket()}`);
  onTestFinished(stop);
  const page = await visit(`${url}/?dataset=quiz`);
  await dropIn(page, { "export.csv": lettersExport(), "map.csv": KEYED_QMATRIX, ...QUICK });
  await saveAndSee(page);
  await expectTrueCalls(page);
  await follow(page, "Edit");
  await follow(page, "Skills");
  await rename(page, "Adding", "Sums");
  await saveAndSee(page);
  await page.getByRole("columnheader", { name: "Sums" }).first().waitFor();
  await follow(page, "Edit");
  await press(page, "Undo the last save");
  await page
    .getByRole("group", { name: "Students by skill" })
    .getByRole("columnheader", { name: "Adding" })
    .waitFor();
  expect(await cellsOf(page, "Students by skill")).toHaveLength(CLASS.length);
});
