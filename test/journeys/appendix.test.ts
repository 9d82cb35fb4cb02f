import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { readTable } from "../../shared/tables/table.ts";
import { scratchFolder, skillscope, skillscopeJson } from "../support/cli.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

test("a simulated hierarchy with groups goes from files to the tables of an appendix", async () => {
  const [folder, store] = [scratch.path("exam"), ["--store", scratch.path("store")]];
  await skillscopeJson(
    "simulate",
    folder,
    "--prerequisites",
    "--skills",
    "3",
    "--items",
    "12",
    "--students",
    "200",
  );
  const ids = readFileSync(`${folder}/responses.csv`, "utf8").match(/^S\d+/gm);
  scratch.write("exam", {
    "students.csv": ["id,group", ...ids.map((id, at) => `${id},7${"AB"[at % 2]}`)].join("\n"),
  });
  await skillscopeJson("train", folder, "--method", "llm", ...store);

  const { release } = await skillscopeJson("inspect", "exam", "--tables", scratch.path("out"), ...store);
  expect(release.checks.profiles).toHaveLength(4);
  const table = (name) => readTable({ name, bytes: readFileSync(scratch.path("out", name)) });
  expect((await table("fit.csv")).rows).toContainEqual(["m2", String(release.fit.m2)]);
  expect((await table("dif.csv")).header.slice(-2)).toEqual(["7A", "7B"]);
  expect((await table("prerequisite-tests.csv")).rows).toHaveLength(2);
  const persons = await table("persons.csv");
  expect(persons.rows).toHaveLength(200);
  const unusual = persons.rows.filter((cells) => Number(cells.at(-1)) < 0.01).map(([id]) => id);
  expect(unusual).toEqual(release.checks.students.misfits.map(({ id }) => id).sort());

  expect((await skillscope("inspect", "exam", "--tables", scratch.path("one.csv"), ...store)).stderr).toMatch(
    /several tables/,
  );
});
