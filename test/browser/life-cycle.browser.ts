import { expect, test } from "vitest";
import { CLASS, dropIn, KEYED_QMATRIX, lettersExport, QUICK, saveAndSee } from "./quizzes.ts";
import { cellsOf, downloaded, drop, follow, press, review, useBrowser } from "./visit.ts";

const { visit, serve } = useBrowser();

const TOKEN = "a+token/for&this=test+only";

test("behind a token, results follow a new save, a rollback and a retraining", async () => {
  const url = await serve("--token", TOKEN);
  const page = await visit(`${url}/?dataset=quiz#token=${TOKEN}`);
  const shows = (skill, students) =>
    expect
      .poll(async () => [
        await page.locator("#students thead th").nth(1).innerText(),
        await page.locator(".results-bar .note").first().innerText(),
      ])
      .toEqual([skill, expect.stringContaining(`${students} students`)]);
  await dropIn(page, { "export.csv": lettersExport(), "map.csv": KEYED_QMATRIX, ...QUICK });
  await saveAndSee(page);
  expect(page.url()).not.toContain("token");
  await follow(page, "History");
  await page.getByText("None yet").waitFor();
  expect(await page.getByRole("button", { name: /Retrain/ }).count()).toBe(0);
  await follow(page, "Another class");
  await review(page, "another-class-empty");
  await drop(page, { "7C.csv": lettersExport({ students: CLASS.map((student) => student + 100) }) });
  await shows("Adding", 32);

  await follow(page, "Edit");
  await dropIn(page, {
    "export.csv": lettersExport({ students: CLASS.slice(2) }),
    "map.csv": KEYED_QMATRIX.replace("Adding", "Sums"),
  });
  await press(page, "Use it anyway");
  await follow(page, "Quizzes");
  await expect.poll(() => cellsOf(page, "Your quizzes")).toEqual([["quiz", "Quiz", "Ready unsaved changes"]]);
  await review(page, "home");
  await follow(page, "quiz");
  await follow(page, "Another class");
  await drop(page, { "7C.csv": lettersExport({ students: CLASS.map((student) => student + 100) }) });
  await follow(page, "Go on editing");
  await saveAndSee(page);
  await shows("Sums", 30);
  await follow(page, "Another class");
  await shows("Sums", 32);
  await press(page, "Keep this class");
  await page.getByText("Kept", { exact: true }).waitFor();
  await page.reload();
  await press(page, "7C.csv");
  await shows("Sums", 32);
  await review(page, "another-class");

  await follow(page, "History");
  await press(page, "Roll back to 1");
  await expect
    .poll(async () => (await cellsOf(page, "Releases"))[0].slice(0, 2))
    .toEqual(["3 (restores 1)", "live"]);
  await review(page, "history");
  expect(JSON.parse(String(await downloaded(page, "card.json"))).skills).toEqual(["Adding", "Comparing"]);
  await follow(page, "Results");
  await shows("Adding", 32);
  await follow(page, "History");
  await press(page, "Retrain with these classes");
  await follow(page, "Results");
  await shows("Sums", 62);

  await follow(page, "History");
  await page.getByLabel("Name or id").fill("student 20");
  await page.locator('datalist option[value="S20"]').waitFor({ state: "attached" });
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Erase");
  await page.getByText("Student 20 (S20) is erased").waitFor();
  await follow(page, "Edit");
  expect(String(await downloaded(page, "Download responses.csv"))).toMatch(/S19,.*\nS21,/);
  expect(await page.getByRole("button", { name: "Undo the last save" }).count()).toBe(0);

  await follow(page, "History");
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Delete everything");
  await page.getByRole("heading", { name: "New quiz" }).waitFor();
  expect(await page.getByRole("table").count()).toBe(0);
});

test("an item without a key is marked by hand in a test", async () => {
  const page = await visit(`${await serve()}/?dataset=quiz`);
  await dropIn(page, {
    "responses.csv": "id,A,B,C\nS1,1,1,1\nS2,0,0,1\nS3,1,1,1\nS4,0,0,0\n",
    "qmatrix.csv": "item,First\nA,1\nB,1\nC,1\n",
    ...QUICK,
  });
  await saveAndSee(page);
  await follow(page, "Take a test");
  await press(page, "Start the test");
  await page.getByText("This item has no key").waitFor();
  await review(page, "test-without-keys");
  await press(page, "Right");
  await page.getByText("Question 2").waitFor();
});

test("without the token the page asks for it, and again after a wrong one", async () => {
  const page = await visit(await serve("--token", TOKEN));
  await page.getByText("needs its token").waitFor();
  await review(page, "token");
  await page.getByLabel("Token").fill("wröng€");
  await press(page, "Open");
  await page.getByText("not this server's token").waitFor();
  await page.getByLabel("Token").fill(TOKEN);
  await press(page, "Open");
  await page.getByRole("heading", { name: "New quiz" }).waitFor();
});
