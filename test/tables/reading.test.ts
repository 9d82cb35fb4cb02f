import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, it } from "vitest";
import { columnOption } from "../../shared/tables/reading.ts";
import { readResponses } from "../../shared/tables/responses.ts";
import { laterSettings } from "../../shared/tables/source.ts";
import { creditLines, csv, EXPORTS, exportCells, exportFile, fromCells, refusal } from "./support.ts";

const LOG = ["wer,was,wie,von,wo,Notiz", "a,x,1,2,7A,gut", "a,y,3,3,7A,", "b,x,0,2,7B,"];
const columns = { wer: "id", was: "item", wie: "mark", von: "points", wo: "group" };
const later = (file, { remembered, reading }, options?) =>
  readResponses(file, { items: remembered, marking: laterSettings({}, reading, options) });

it("reads any long table by its columns' names, says why, and reads later files alike", async () => {
  const read = await readResponses(csv(...LOG), { marking: { columns } });
  expect([creditLines(read), read.groups]).toEqual([
    ["a,0.5,1", "b,0,"],
    ["7A", "7B"],
  ]);
  expect(read.reading.columns.slice(-2)).toEqual([
    { title: "wo", role: "group", why: "setting" },
    { title: "Notiz", role: "ignore", why: "found" },
  ]);
  expect(creditLines(await later(csv(LOG[0], "c,y,3,3,7B,"), read))).toEqual(["c,,1"]);
  expect(creditLines(await later(csv("id,x,y", "c,2,3"), read))).toEqual(["c,1,1"]);
});

it("reads any wide table by its columns' names", async () => {
  const marking = { columns: { Nr: "id", Name: "ignore", Score: "mark", Q9: "ignore", Lehrkraft: "name" } };
  const read = await readResponses(csv("Name,Nr,Lehrkraft,Score,Q1,Q9", "x,7,y,1,0,5"), { marking });
  expect([read.items, creditLines(read), read.names]).toEqual([["Score", "Q1"], ["7,1,0"], ["y"]]);
});

it("refuses a setting for a column that is not there", async () => {
  const details = await refusal(readResponses(csv("id,Q1", "a,1"), { marking: { columns: { Mail: "id" } } }));
  expect(details).toMatchObject({ code: "missing-column", message: expect.stringContaining('"Mail"') });
});

it("keeps the id that training had, and leaves out what it left out", async () => {
  const read = await readResponses(csv("id,email,Laune,Q1", ",a@example.org,gut,1"));
  const file = csv("id,email,Laune,Q1", "7,b@example.org,,0");
  expect(creditLines(await later(file, read))).toEqual(["b@example.org,0"]);
  expect([...(await later(file, read, { columns: { id: "id" } })).ids]).toEqual(["7"]);
});

it.each([
  ["id,Surname,First name,Q1", "7,One,Student,1"],
  ["Surname,First name,Q1", "One,Student,1"],
])("names the students of a later file as in training, under %s", async (...lines) => {
  const read = await readResponses(csv(...lines));
  expect([...read.ids, ...read.names]).toContain("Student One");
  expect(await later(csv(...lines), read)).toMatchObject({ ids: read.ids, names: read.names, notices: [] });
});

it("takes another id, and drops a question, in an export", async () => {
  const marking = { columns: { Surname: "id", "Q. 2 /1.00": "ignore" } };
  const read = await readResponses(exportFile("moodle-grades"), { marking });
  expect([read.ids.at(0), read.items]).toEqual(["S001", ["Q1", "Q3", "Q4", "Q5"]]);
});

it.each(EXPORTS.filter((name) => name !== "long" && name !== "spreadsheet"))(
  "gives a student of %s the same result whoever else is in a later file",
  async (name) => {
    const trained = await readResponses(exportFile(name));
    const [header, ...rows] = exportCells(name);
    const whole = creditLines(trained);
    // S002 and S006 have several attempts, which have to stay together.
    const ids = ["S001", "S003", "S004", "S005", "S007"];
    const property = fc.asyncProperty(fc.shuffledSubarray(ids, { minLength: 1 }), async (some) => {
      const kept = some.flatMap((id) => rows.filter((cells) => cells.includes(id)));
      const lines = creditLines(await later(fromCells([header, ...kept]), trained));
      expect(lines).toHaveLength(some.length);
      expect(whole).toEqual(expect.arrayContaining(lines));
    });
    await fc.assert(property, { seed: 1, numRuns: 12 });
  },
);

it.skipIf(process.platform === "win32")("suggests a --column option that a shell leaves as it is", () => {
  for (const title of ["Notes", "Solve $x^2 = 4$", "What's `echo 1`?", 'Say "\\frac"']) {
    const printed = execFileSync("sh", ["-c", `printf '%s|' ${columnOption(title, "ignore")}`]);
    expect(String(printed)).toBe(`--column|${title}=ignore|`);
  }
});
