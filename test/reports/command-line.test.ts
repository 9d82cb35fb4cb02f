import { readdirSync, readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { scratchFolder, skillscope, skillscopeJson } from "../support/cli.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

test("a class goes out as pages, as a gradebook's scores and as a file that Excel reads", async () => {
  const folder = scratch.write("quiz", {
    "responses.csv": "id,name,A,B,C (2 pts)\nS1,Zoë,1,1,2\nS2,Łukasz,0,0,1\nS3,Ann,1,0,0\n",
    "qmatrix.csv": "item,Adding\nA,1\nB,1\nC,1\n",
  });
  const store = ["--store", scratch.path("store")];
  await skillscopeJson("train", folder, "--method", "dina", ...store);
  const [pages, out] = [scratch.path("pages"), scratch.path("results.csv")];
  await skillscope("results", "quiz", "--report-each", pages, "--out", out, ...store);
  expect(readFileSync(out, "utf8")).toMatch(/^\ufeffid,/);
  expect(readdirSync(pages).sort()).toEqual(["Ann - S3.html", "Zoë - S1.html", "Łukasz - S2.html"]);
  expect(readFileSync(`${pages}/Łukasz - S2.html`, "utf8")).toContain("Earned 1 of 4 points");

  const { stdout } = await skillscope(
    "diagnose",
    "quiz",
    `${folder}/responses.csv`,
    "--format",
    "moodle",
    ...store,
  );
  expect(stdout).toBe(
    "ID number,Full name,quiz (%),quiz: Adding (%)\nS1,Zoë,100,100\nS2,Łukasz,25,25\nS3,Ann,25,25\n",
  );
});
