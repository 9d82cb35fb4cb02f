import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { scratchFolder, skillscope, skillscopeJson } from "../support/cli.ts";
import { expectedLines, exportFile } from "../tables/support.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

const CHOICES = "Name,Q1,Q2\n=1+1,B,a\n007,,C\n";

it("goes from an export, through its templates, to diagnoses", async () => {
  const folder = scratch.write("quiz", { "Responses.CSV": exportFile("canvas").bytes });
  const [responses, qmatrix] = [join(folder, "Responses.CSV"), join(folder, "qmatrix.csv")];
  const converted = await skillscope("convert", responses, "--credit-threshold", "1");
  expect(converted.stdout.trim().split("\n").slice(1).sort()).toEqual(expectedLines("canvas"));
  expect(converted.stderr).toContain("several attempts");

  await skillscopeJson("template", responses, "--out", folder, "--skill", "number");
  const [header, ...rows] = readFileSync(qmatrix, "utf8").trim().split("\n");
  writeFileSync(qmatrix, [header, ...rows.map((row) => row.replace(",,", ",1,"))].join("\n"));
  const store = ["--store", scratch.path("store")];
  await skillscopeJson("train", folder, "--method", "dina", ...store);
  const { students } = await skillscopeJson("diagnose", "quiz", responses, ...store);
  const profileOf = (id) => students.find((student) => student.id === id).profile;
  expect([profileOf("S001"), profileOf("S004")]).toEqual([[1], [0]]);
});

it("keeps a Q-matrix that is there under any spelling, and takes the labels' skills from it", async () => {
  const own = "item,skills,key\nQ2,spell,A\nQ1,add,B\n";
  const folder = scratch.write("kept", { "responses.csv": CHOICES, "Q-Matrix.txt": own });
  const reply = await skillscopeJson("template", join(folder, "responses.csv"), "--out", folder);
  expect(reply).toMatchObject({ files: [join(folder, "labels.csv")], kept: [join(folder, "Q-Matrix.txt")] });
  expect(readdirSync(folder).sort()).toEqual(["Q-Matrix.txt", "labels.csv", "responses.csv"]);
  expect(readFileSync(join(folder, "labels.csv"), "utf8")).toBe("id,spell,add\n'=1+1,,\n007,,\n");

  const options = ["--qmatrix", join(folder, "Q-Matrix.txt"), "--unanswered", "wrong"];
  expect(await skillscopeJson("convert", join(folder, "responses.csv"), ...options)).toMatchObject({
    items: ["Q2", "Q1"],
    students: [
      { id: "=1+1", answers: [1, 1] },
      { id: "007", answers: [0, 0] },
    ],
  });
});

it("exits with 2 for a bad file, and never converts a file onto itself", async () => {
  const path = join(scratch.write("bad", { "answers.csv": CHOICES }), "answers.csv");
  const { status, stderr } = await skillscope("convert", path);
  expect([status, stderr]).toEqual([
    2,
    expect.stringContaining('answers.csv, row 2, column "Q1": "B" is not a mark.'),
  ]);
  expect((await skillscope("convert", path, "--out", path)).stderr).toContain("overwrite");
});
