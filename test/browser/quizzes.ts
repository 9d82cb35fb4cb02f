import { expect } from "vitest";
import { cellsOf, drop, follow, press } from "./visit.ts";

export const SKILLS = ["Adding", "Comparing"];
export const ITEMS = Array.from({ length: 10 }, (_, item) => item);
export const CLASS = Array.from({ length: 32 }, (_, index) => index + 1);
export const skillOf = (item) => item % 2;
export const hasSkill = (student, skill) => (student >> skill) % 2 === 1;
export const idOf = (student) => `s${String(student).padStart(3, "0")}@example.invalid`;
export const nameOf = (student) => `${student === 1 ? "Élève" : "Student"} ${student}`;

/** Each student gets right just what their skills allow, but for a few slips. */
export const isRight = (student, item) =>
  hasSkill(student, skillOf(item)) !== ((student * 3 + item) % 17 === 0);

export function moodleExport(students = CLASS) {
  const lines = students.map((student) => {
    const marks = ITEMS.map((item) => isRight(student, item));
    const start = `${nameOf(student)},,${idOf(student)},Finished,3 March 2025  9:00 AM,3 March 2025  9:12 AM,12 mins`;
    return [start, ...[marks.filter(Boolean).length, ...marks].map((mark) => Number(mark).toFixed(2))].join();
  });
  const header = "\ufeffSurname,First name,Email address,State,Started on,Completed,Time taken,Grade/10.00";
  const footer = `Overall average,,,,,,,5.00${",0.50".repeat(ITEMS.length)}`;
  return [[header, ...ITEMS.map((item) => `Q. ${item + 1} /1.00`)].join(), ...lines, footer].join("\n");
}

export const csv = (rows) => `${rows.map((cells) => cells.join()).join("\n")}\n`;

export const TITLES = ITEMS.map((item) => `Q${item + 1}`);

/** A plain table of chosen letters, where A is right and C is the likeliest mistake. */
export function lettersExport({ students = CLASS, titles = TITLES } = {}) {
  const chosen = (student, item) => (isRight(student, item) ? "A" : student % 5 === 0 ? "B" : "C");
  return csv([
    ["id", "name", "class", ...titles],
    ...students.map((student) => [
      `S${student}`,
      nameOf(student),
      student <= 16 ? "7A" : "7B",
      ...titles.map((_, item) => chosen(student, item)),
    ]),
  ]);
}

export const KEYED_QMATRIX = csv([
  ["item", ...SKILLS, "key", "notes"],
  ...ITEMS.map((item) => [TITLES[item], 1 - skillOf(item), skillOf(item), "A", `page ${item}`]),
]);

/** One cheap method, for tests that are not about the model. */
export const QUICK = { "settings.json": '{"method": "dina"}' };

export const box = (page, item, skill) =>
  page.getByRole("checkbox", { name: `${item}, ${skill}`, exact: true });

export async function addSkill(page, skill) {
  await page.getByLabel("New skill").fill(skill);
  await press(page, "Add the skill");
}

export async function rename(page, from, to) {
  await press(page, `Rename or remove ${from}`);
  await page.getByLabel(`New name for ${from}`).fill(to);
  await press(page, "Rename");
}

/** Drops files on the first step, and waits until each is taken in or turned down. */
export async function dropIn(page, files) {
  await follow(page, "Answers");
  await Promise.all([page.waitForResponse(/draft\/drop/), drop(page, files)]);
  await page.locator('.files[aria-busy="false"]').waitFor({ state: "attached" });
}

export async function saveAndSee(page) {
  await press(page, "Save and see the class");
  await page.getByRole("heading", { name: "Students by skill" }).waitFor();
}

export async function expectTrueCalls(page) {
  const called = (await cellsOf(page, "Students by skill")).map((cells) =>
    cells.slice(1, 3).map((cell) => cell[0]),
  );
  expect(called).toEqual(
    CLASS.map((student) => [0, 1].map((skill) => (hasSkill(student, skill) ? "✓" : "○"))),
  );
}

export async function storedText(url, file, dataset = "quiz") {
  return (await fetch(`${url}/v1/datasets/${dataset}/files/${file}`)).text();
}
