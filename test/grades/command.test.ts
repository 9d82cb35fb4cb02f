import { afterAll, expect, test } from "vitest";
import { scratchFolder, skillscope } from "../support/cli.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);
const run = (...args) => skillscope(...args, "--store", scratch.path("store"));

test("train, grade and inspect show the example's grades as advice", async () => {
  await run("train", "examples/gradebook", "--method", "regressions");
  const table = await run("grade", "gradebook", "examples/gradebook.new.csv", "--format", "table");
  expect(table.stdout).toMatch(/S105 +D +B +−2 .*outside the range\n/);
  expect(table.stdout).toContain("advice to a teacher");
  const csv = await run("grade", "gradebook", "examples/gradebook.new.csv");
  expect(csv.stdout).toMatch(/id,grade,confidence,likely_from,likely_to,given,difference,caution/);
  expect((await run("inspect", "gradebook")).stdout).toMatch(/Homework \(3 columns\)/);
}, 60_000);
