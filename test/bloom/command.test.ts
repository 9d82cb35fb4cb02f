import { afterAll, expect, test } from "vitest";
import { scratchFolder, skillscope } from "../support/cli.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);
const run = (...args) => skillscope(...args, "--store", scratch.path("store"));
const EXAM = "examples/questions.new.csv";

test("bloom coaches without a dataset, and shows the blueprint beside a CSV too", async () => {
  const table = await run("bloom", EXAM, "--format", "table");
  expect(table.stdout).toContain('Q6: Reads as remember because of "State"');
  const csv = await run("bloom", EXAM, "--blueprint", "10,20,30,20,10,10");
  expect(csv.stdout.trim().split("\n")).toHaveLength(11);
  expect(csv.stderr).toMatch(/1 remember +4 +44% +10% +3 too many/);
  expect((await run("bloom", EXAM, "--levels", "5")).status).toBe(2);
}, 60_000);

test("a trained pool answers, and inspect lists its doubtful labels", async () => {
  await run("train", "examples/questions", "--method", "linear", "--levels", "4");
  const { stdout } = await run("bloom", EXAM, "--dataset", "questions", "--json");
  expect(JSON.parse(stdout).questions[7]).toMatchObject({ id: "Q8", level: 4 });
  expect((await run("inspect", "questions")).stdout).toContain("Labels that look wrong");
}, 60_000);
