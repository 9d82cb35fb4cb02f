import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { LARGE_FILE_BYTES } from "../../app/local/large-file.ts";
import {
  datasetSheets,
  marksSheet,
  numberedNames,
  plainNames,
} from "../../shared/kinds/mastery/data/sheets.ts";
import { drawStudents } from "../../shared/kinds/mastery/model/draw-students.ts";
import { seededRandom } from "../../shared/numerics/random.ts";
import { csvBytes } from "../../shared/tables/write.ts";
import { simulated } from "../mastery/classical/exams.ts";
import { scratchFolder, skillscope } from "../support/cli.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

const NEW_STUDENTS = 5000;
const PADDING = "x".repeat(Math.ceil(LARGE_FILE_BYTES / NEW_STUDENTS));
const withLongIds = (text) => text.replace(/^N/gm, `${PADDING}N`);

test("a cohort is summed up in shares, and a large file is answered as a small one is, or not at all", async () => {
  const { exam, truth } = simulated({ studentCount: 10_001, itemCount: 8, skillCount: 2 }, "cohort");
  const { qmatrix, responses } = datasetSheets(exam);
  const folder = scratch.write("cohort", {
    "qmatrix.csv": csvBytes(qmatrix),
    "responses.csv": csvBytes(responses),
  });
  const run = (...args) => skillscope(...args, "--store", scratch.path("store"));
  const { stdout } = await run("train", folder, "--method", "dina");
  expect(stdout).toMatch(/mastered by\n.*\n(\S+ +\d\d%\n){2}/);

  const { answers } = drawStudents(seededRandom("new"), truth, NEW_STUDENTS);
  const small = String(
    csvBytes(marksSheet(numberedNames("N", NEW_STUDENTS), plainNames(exam).items, answers)),
  );
  const large = withLongIds(small);
  const files = scratch.write("new", {
    "small.csv": small,
    "large.csv": large,
    "bad.csv": `${large}last,7,,,,,,,\n`,
  });
  const out = scratch.path("out.csv");
  const expected = withLongIds((await run("diagnose", "cohort", `${files}/small.csv`)).stdout);
  expect((await run("diagnose", "cohort", `${files}/large.csv`, "--out", out)).status).toBe(0);
  const refusal = await run("diagnose", "cohort", `${files}/bad.csv`, "--out", out);
  expect(refusal).toMatchObject({ status: 2, stderr: expect.stringContaining(`row ${NEW_STUDENTS + 2}`) });
  expect(readFileSync(out, "utf8") === expected).toBe(true);
});
