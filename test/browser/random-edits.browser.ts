import Papa from "papaparse";
import { expect, test } from "vitest";
import { seededRandom } from "../../shared/numerics/random.ts";
import { addSkill, box, CLASS, csv, dropIn, isRight, QUICK, rename, storedText } from "./quizzes.ts";
import { follow, press, useBrowser } from "./visit.ts";

const { visit, serve } = useBrowser();

const STEPS = 60;
const SEEDS = (process.env.SKILLSCOPE_SEEDS ?? "1").split(",");
const FAULTY = [
  { "labels.csv": "id,K0\nS1,perhaps\n" },
  { "judgements.csv": "id,Nothing\nS1,1\n" },
  { "qmatrix.csv": "item,K0\nQ0,2\n" },
  { "export.csv": "id,Q0,Q1\nS1,1,7\n" },
  { "responses.csv": "id,Q0,Q1\nS1,1,0\nS1,0,0\n" },
];

const exportOf = (items, students) =>
  csv([
    ["id", ...items],
    ...students.map((student) => [`S${student}`, ...items.map((_, item) => Number(isRight(student, item)))]),
  ]);

/** What the teacher has done, noted apart from the page. Cells go by a skill's position, so renaming moves none. */
function notebook() {
  const items = ["Q0", "Q1", "Q2", "Q3"];
  const students = CLASS.slice(0, 8);
  return {
    items,
    students,
    answers: exportOf(items, students),
    skills: ["K0"],
    ticks: new Set(["Q0 0"]),
    keys: new Map(),
    labels: new Map(),
  };
}

const entriesOf = (notes) => ({
  ticks: [...notes.ticks].map((cell) => cell.replace(/ (\d+)$/, (_, at) => `, ${notes.skills[at]}`)).sort(),
  keys: [...notes.keys].map(([item, key]) => `${item}: ${key}`).sort(),
  labels: [...notes.labels]
    .map(([cell, call]) => `${cell.replace(/ (\d+)$/, (_, at) => `, ${notes.skills[at]}`)}: ${call}`)
    .sort(),
});

async function onScreen(page) {
  const named = (selector) =>
    page.locator(selector).evaluateAll((all) => all.map((each) => [each.ariaLabel, each.value]));
  await follow(page, "Skills");
  await page.getByRole("checkbox").first().waitFor();
  const ticks = (await named(".tick :checked")).map(([name]) => name).sort();
  const keys = (await named(".key input"))
    .flatMap(([name, key]) => (key ? `${name.split(",")[0]}: ${key}` : []))
    .sort();
  await follow(page, "Your judgements");
  await page.locator(".tick button").first().waitFor();
  return { ticks, keys, labels: (await named(".tick button:has(.call)")).map(([name]) => name).sort() };
}

async function inStore(url, { skills }) {
  const rowsOf = async (file) =>
    Papa.parse(await storedText(url, file), { header: true, skipEmptyLines: true }).data;
  const [items, students] = await Promise.all(["qmatrix.csv", "labels.csv"].map(rowsOf));
  const cells = (rows, entry) =>
    rows.flatMap((row) => skills.flatMap((skill) => entry(row, skill) || [])).sort();
  return {
    ticks: cells(items, (row, skill) => row[skill] === "1" && `${row.item}, ${skill}`),
    keys: items.flatMap(({ item, key }) => (key ? `${item}: ${key}` : [])).sort(),
    labels: cells(
      students,
      (row, skill) => row[skill] && `${row.id}, ${skill}: ${row[skill] === "1" ? "mastered" : "not yet"}`,
    ),
  };
}

function actionsOn(page, url, notes, random) {
  const below = (count) => Math.floor(random() * count);
  const pick = (list) => list[below(list.length)];
  let made = 0;
  async function tick() {
    const [item, skill] = [pick(notes.items.slice(1)), below(notes.skills.length)];
    await follow(page, "Skills");
    await box(page, item, notes.skills[skill]).click();
    if (!notes.ticks.delete(`${item} ${skill}`)) notes.ticks.add(`${item} ${skill}`);
  }
  async function label(id = `S${pick(notes.students)}`) {
    const skill = below(notes.skills.length);
    const before = notes.labels.get(`${id} ${skill}`);
    if (before === "not yet") return;
    await follow(page, "Your judgements");
    await press(page, `${id}, ${notes.skills[skill]}: ${before ?? "not judged"}`);
    notes.labels.set(`${id} ${skill}`, before ? "not yet" : "mastered");
  }
  const others = {
    async key() {
      const [item, key] = [pick(notes.items), pick(["A", "B", "C"])];
      await follow(page, "Skills");
      await page.getByLabel(`${item}, right answer`).fill(key);
      notes.keys.set(item, key);
    },
    async skill() {
      const [at, name] = [below(Math.min(4, notes.skills.length + 1)), `Kü ${++made}`];
      await follow(page, "Skills");
      await (at < notes.skills.length ? rename(page, notes.skills[at], name) : addSkill(page, name));
      notes.skills[at] = name;
    },
    async correctedExport() {
      notes.items.push(`Q${notes.items.length}`);
      const before = notes.students;
      notes.students = CLASS.slice(0, 10).filter((student) => student === 1 || random() < 0.7);
      notes.answers = exportOf(notes.items, notes.students);
      await dropIn(page, { [`export (${++made}).csv`]: notes.answers });
      if (before.some((student) => !notes.students.includes(student))) await press(page, "Use it anyway");
    },
    faultyFile: () => dropIn(page, pick(FAULTY)),
    async reload() {
      await page.reload();
      expect(await onScreen(page)).toEqual(entriesOf(notes));
    },
    async back() {
      await follow(page, "Quizzes");
      await page.goBack();
      expect(await onScreen(page)).toEqual(entriesOf(notes));
    },
    async save() {
      await follow(page, "Skills");
      await press(page, "Save and see the class");
      // Random ticks can give a model that is refused. The work must be stored all the same.
      const outcome = page
        .getByRole("heading", { name: "Students by skill" })
        .or(page.getByText("gave no results"));
      await page.waitForURL(/view=results/);
      await outcome.first().waitFor();
      expect(await inStore(url, notes)).toEqual(entriesOf(notes));
      expect(await storedText(url, "responses.csv")).toBe(notes.answers);
      await page.getByRole("link", { name: /^(Edit|Set up)$/ }).click();
    },
  };
  return {
    label,
    save: others.save,
    any: () => pick([tick, tick, tick, label, label, ...Object.values(others)])(),
  };
}

test.each(SEEDS)(
  "random edits, drops, saves and reloads lose no tick, key, label or answer (seed %s)",
  async (seed) => {
    const url = await serve();
    const page = await visit(`${url}/?dataset=quiz`);
    const notes = notebook();
    const { label, save, any } = actionsOn(page, url, notes, seededRandom("edits", Number(seed)));
    await dropIn(page, { "export.csv": notes.answers, "qmatrix.csv": "item,K0\nQ0,1\n", ...QUICK });
    await label("S1");
    for (let step = 0; step < STEPS; step++) await any();
    await save();
  },
);
