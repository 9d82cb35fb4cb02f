import { expect, test } from "vitest";
import {
  addSkill,
  box,
  CLASS,
  csv,
  dropIn,
  expectTrueCalls,
  ITEMS,
  isRight,
  KEYED_QMATRIX,
  lettersExport,
  nameOf,
  QUICK,
  rename,
  SKILLS,
  saveAndSee,
  skillOf,
  storedText,
  TITLES,
} from "./quizzes.ts";
import { cellsOf, downloaded, drop, follow, press, printed, review, useBrowser } from "./visit.ts";

const { visit, serve } = useBrowser();

const LABELS = "id,Adding,Comparing,comment\nS1,1,0,seen in class\nS2,0,1,\nS30,0,1,\nS31,1,1,\nS32,0,0,\n";

const PHOTO = "\x89PNG\r\n\x1a\n\0\0\0";

async function newQuiz(files) {
  const url = await serve();
  const page = await visit(`${url}/?dataset=quiz`);
  await dropIn(page, { "export.csv": lettersExport(), ...QUICK, ...files });
  return { url, page };
}

async function savedQuiz() {
  const { url, page } = await newQuiz({ "map.csv": KEYED_QMATRIX, "labels.csv": LABELS });
  await saveAndSee(page);
  await follow(page, "Edit");
  return { url, page };
}

const refusal = (page) => page.locator(".refused").getByRole("alert").innerText();

test("keys and ticks outlast Back, a reload and faulty files, and an error goes with its cause", async () => {
  const url = await serve();
  const page = await visit(`${url}/?dataset=quiz`);
  await dropIn(page, { "photo.png": PHOTO });
  expect(await refusal(page)).toContain("not text");
  await dropIn(page, { "export.csv": lettersExport(), ...QUICK });
  await page.getByRole("alert").filter({ hasText: "type the right answers under Skills" }).waitFor();
  await review(page, "answers-need-keys");
  await follow(page, "Right answers and points");
  for (const title of TITLES) await page.getByLabel(`${title}, right answer`).fill("3/4");
  await page.getByRole("alert").filter({ hasText: "cannot match" }).waitFor();
  await review(page, "skills-wrong-keys");
  for (const title of TITLES) await page.getByLabel(`${title}, right answer`).fill("A");
  await page.getByRole("alert").waitFor({ state: "detached" });
  await page.goBack();
  await page.reload();
  await dropIn(page, { "qmatrix.csv": KEYED_QMATRIX.replace("Q2,0,1", "Q2,0,2") });
  expect(await refusal(page)).toMatch(/row 3.*"2"/);
  await review(page, "file-refused");
  await dropIn(page, {
    "qmatrix.csv": csv([
      ["item", ...SKILLS],
      ...ITEMS.map((item) => [TITLES[item], 1 - skillOf(item), skillOf(item)]),
    ]),
  });
  expect(await page.locator(".refused").count()).toBe(0);

  await follow(page, "Your judgements");
  await press(page, `${nameOf(3)}, Adding: not judged`);
  await dropIn(page, { "labels.csv": "id,Adding\nS1,perhaps\n" });
  expect(await refusal(page)).toContain("perhaps");
  await page.reload();
  await saveAndSee(page);
  await expectTrueCalls(page);
  expect(await storedText(url, "labels.csv")).toBe("id,Adding,Comparing\nS3,1,\n");
  expect((await cellsOf(page, "Items, hardest first"))[0].at(-1)).toMatch(/^C × \d+B × \d/);
  await review(page, "results-groups");
  await page.getByRole("combobox", { name: "Group" }).selectOption("7B");
  await expect.poll(() => cellsOf(page, "Students by skill")).toHaveLength(16);
  await page.getByLabel("Find a student").fill("student 20");
  await expect.poll(() => cellsOf(page, "Students by skill")).toHaveLength(1);
  expect((await printed(page, ".grid")).match(/Student \d+/g)).toHaveLength(16);
});

test("no faulty or foreign file takes the place of the answers", async () => {
  const { url, page } = await savedQuiz();
  const strangers = {
    "judgements.csv": "id,Addng\nS1,maybe\n",
    "download.csv": "id,Addng,Compare\nS1,1,0\nS2,0,1\n",
    "export.csv": lettersExport({ students: [...CLASS, 1] }),
    "7C.csv": lettersExport({ students: [41, 42, 43] }),
    "photo.png": PHOTO,
    "gradebook.csv": "id,Test,final\nS1,5,A\n",
  };
  for (const [name, text] of Object.entries(strangers)) {
    await dropIn(page, { [name]: text });
    await page.locator(".refused").getByText(name, { exact: true }).waitFor();
  }
  await saveAndSee(page);
  expect(await storedText(url, "responses.csv")).toBe(lettersExport());
  await follow(page, "Edit");
  expect(String(await downloaded(page, "Download labels.csv"))).toBe(LABELS);
});

test("a corrected export brings its new and reworded items into the grid, and loses no label or remark", async () => {
  const { url, page } = await savedQuiz();
  const titles = [...TITLES.with(1, "Which is larger?"), "Q11"];
  const survey = (text) => text.replace(/Q11$/m, "Q11,How did it go?").replace(/,[ABC]$/gm, "$&,Fine thanks");
  await dropIn(page, { "export (1).csv": survey(lettersExport({ students: CLASS.slice(0, 29), titles })) });
  expect(await refusal(page)).toContain("lacks 3 students");
  await press(page, "Use it anyway");
  await follow(page, "Skills");
  await box(page, "Q11", "Adding").check();
  await page.getByLabel("Q11, right answer").fill("A");
  await review(page, "skills-after-correction");
  await page.getByLabel("What Q2 is called now").selectOption({ label: "Which is larger?" });
  expect(await box(page, "Which is larger?", "Comparing").isChecked()).toBe(true);
  await press(page, "Rename or remove Adding");
  await review(page, "skill-renaming");
  await rename(page, "Adding", "Sums");
  await rename(page, "Q3", "Halves");
  await addSkill(page, "Spare");
  await press(page, "Rename or remove Spare");
  await press(page, "Remove");
  await page.getByText("Skills that build on others").click();
  await press(page, "Add the pair");
  await review(page, "prerequisites");
  await follow(page, "Your judgements");
  await press(page, `${nameOf(3)}, Sums: not judged`);
  await saveAndSee(page);
  expect(await storedText(url, "labels.csv")).toBe(`${LABELS.replace("Adding", "Sums")}S3,1,,\n`);
  expect(await storedText(url, "prerequisites.csv")).toBe("skill,requires\nComparing,Sums\n");
  const qMatrix = (await storedText(url, "qmatrix.csv")).split("\n");
  expect(qMatrix.slice(0, 4)).toEqual([
    "item,Sums,Comparing,text,key,notes",
    "Q1,1,0,,A,page 0",
    "Which is larger?,0,1,,A,page 1",
    "Halves,1,0,Q3,A,page 2",
  ]);
  expect(await cellsOf(page, "Items, hardest first")).toHaveLength(11);
});

test("ticks follow a Moodle question that has moved", async () => {
  const moodle = (order) =>
    csv([
      [
        "Surname,First name,Email address,State,Started on,Completed,Time taken,Grade/10.00",
        ...order.map((_, at) => `Question ${at + 1},Response ${at + 1},Right answer ${at + 1}`),
      ],
      ...CLASS.map((student) => [
        `${student},Student,s${student}@example.invalid,Finished,3 March 2025  9:00 AM,3 March 2025  9:12 AM,12 mins`,
        order.filter((item) => isRight(student, item)).length.toFixed(2),
        ...order.map(
          (item) => `What is ${item} and one more?,${isRight(student, item) ? item + 1 : 99},${item + 1}`,
        ),
      ]),
    ]);
  const bare = csv([
    ["item", ...SKILLS],
    ...ITEMS.map((item) => [TITLES[item], 1 - skillOf(item), skillOf(item)]),
  ]);
  const { page } = await newQuiz({ "export.csv": moodle(ITEMS), "map.csv": bare });
  await saveAndSee(page);
  await follow(page, "Edit");
  await dropIn(page, { "export.csv": moodle(ITEMS.toReversed()) });
  await saveAndSee(page);
  await expectTrueCalls(page);
});

test("a stale page is told so, and its work joins the other's", async () => {
  const { url, page } = await savedQuiz();
  await follow(page, "Your judgements");
  await press(page, `${nameOf(3)}, Adding: not judged`);
  const sameBrowser = await page.context().newPage();
  await sameBrowser.goto(page.url());
  await press(sameBrowser, `${nameOf(5)}, Adding: not judged`);
  await page.getByRole("button", { name: `${nameOf(5)}, Adding: mastered` }).waitFor();
  await sameBrowser.close();

  const colleague = await visit(page.url());
  await press(colleague, `${nameOf(7)}, Comparing: not judged`);
  await saveAndSee(colleague);
  await press(page, "Save and see the class");
  await page.getByText("changed in another tab or by someone else").waitFor();
  await review(page, "stale");
  await saveAndSee(page);
  expect(await storedText(url, "labels.csv")).toBe(`${LABELS}S7,,1,\nS3,1,,\nS5,1,,\n`);
});

test("an error that names a setting leads to its control", async () => {
  const marks = csv([
    ["Nr", "Pupil code", ...TITLES],
    ...CLASS.map((student) => [
      student,
      `P${student}`,
      ...ITEMS.map((item) => (student % 4 === item ? 99 : Number(isRight(student, item)))),
    ]),
  ]);
  const { url, page } = await newQuiz({ "export.csv": marks });
  await page.getByText("Which column is which").first().click();
  await page.getByLabel("What the column Pupil code holds").selectOption("id");
  await review(page, "columns");
  await follow(page, "Codes for no answer");
  await expect
    .poll(() => page.getByLabel("Codes for no answer").evaluate((field) => field === document.activeElement))
    .toBe(true);
  await page.keyboard.type("9, 99");
  await dropIn(page, { "map.csv": KEYED_QMATRIX });
  await page.getByLabel("Mastery level").fill("70");
  await page.getByRole("link", { name: "Mastery level" }).waitFor();
  await page.getByText("More settings").click();
  await review(page, "settings");
  await page.getByLabel("Mastery level").fill("70%");
  await saveAndSee(page);
  expect(JSON.parse(await storedText(url, "settings.json"))).toEqual({
    methods: ["dina"],
    columns: { "Pupil code": "id" },
    missing: ["9", "99"],
    masteryLevel: 0.7,
  });

  await follow(page, "Another class");
  await drop(page, { "7C.csv": marks.replaceAll(",99", ",77") });
  await page.getByRole("button", { name: "Try again" }).waitFor();
  await review(page, "another-class-error");
  await page.getByLabel("Codes for no answer").fill("77");
  await press(page, "Try again");
  await page.getByText("7C.csv · 32 students").waitFor();
});

test("a failed training stays off a student's page, and a stored file that does not read is not wiped", async () => {
  const { url, page } = await savedQuiz();
  await fetch(`${url}/v1/datasets/quiz/files/labels.csv`, { method: "PUT", body: `${LABELS}S2,1,1,\n` });
  await expect
    .poll(async () => (await (await fetch(`${url}/v1/datasets/quiz`)).json()).run.state)
    .toBe("failed");
  await page.goto(`${url}/?dataset=quiz#student-1`);
  expect(await page.getByRole("alert").innerText()).toContain('"S2"');
  await page.getByRole("heading", { name: nameOf(1) }).waitFor();
  const paper = await printed(page);
  expect(paper).toContain(nameOf(1));
  expect(paper).not.toMatch(/S2|7B|Download/);
  await follow(page, "Put it right");
  await follow(page, "Your judgements");
  await page.getByText("labels.csv cannot be read").waitFor();
  await review(page, "unreadable");
  await dropIn(page, { "labels.csv": LABELS });
  await page.getByRole("alert").waitFor({ state: "detached" });
  await saveAndSee(page);
  expect(await page.getByRole("alert").count()).toBe(0);
});
