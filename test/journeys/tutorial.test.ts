import { execFile } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { promisify } from "node:util";
import { afterAll, expect, it } from "vitest";
import { CLI, scratchFolder } from "../support/cli.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

const GAP = "…";
const PROBABILITY = /(?<=[●◐○] )\d\.\d\d/g;
/** The fits are sampled, and their rounding differs between machines. The calls beside the figures must be equal. */
const TOLERANCE = 0.1;

/** Each `$ command` of the page's console blocks, with the lines shown below it. */
function stepsOf(page) {
  return [...page.matchAll(/^```console\n(.*?)^```/gms)]
    .flatMap(([, block]) => block.split(/^\$ /m).slice(1))
    .map((step) => {
      const [command, ...shown] = step.trimEnd().split("\n");
      return { command, shown };
    });
}

async function linesOf(command) {
  const script = `skillscope() { "$NODE" "$CLI" "$@"; }; ${command}`;
  const env = { ...process.env, NODE: process.execPath, CLI };
  const { stdout, stderr } = await promisify(execFile)("sh", ["-c", script], { cwd: scratch.path(), env });
  return (stdout + stderr).split("\n").slice(0, -1);
}

function isShownAs(line, shown) {
  const wordsOf = (text) => text.replace(PROBABILITY, "").trimEnd();
  const [printed, stated] = [line, shown].map((text) => text.match(PROBABILITY) ?? []);
  return wordsOf(line) === wordsOf(shown) && printed.every((p, i) => Math.abs(p - stated[i]) <= TOLERANCE);
}

/** Whether the lines are those shown, where a gap stands for any number of them. */
function matches(lines, [shown, ...rest]) {
  if (shown === undefined) return lines.length === 0;
  if (shown === GAP)
    return matches(lines, rest) || (lines.length > 0 && matches(lines.slice(1), [GAP, ...rest]));
  return lines.length > 0 && isShownAs(lines[0], shown) && matches(lines.slice(1), rest);
}

it("prints what the tutorial shows, from the export to the term's reports", async () => {
  cpSync("examples/moodle", scratch.path("examples/moodle"), { recursive: true });
  for (const { command, shown } of stepsOf(readFileSync("docs/tutorial.md", "utf8"))) {
    const lines = await linesOf(command);
    expect(matches(lines, shown), `$ ${command}\n${lines.join("\n")}`).toBe(true);
  }
  for (const report of ["week-1.html", "term.html"])
    expect(readFileSync(scratch.path(report), "utf8")).toContain("Student 04");
  expect(readdirSync(scratch.path("students"))).toHaveLength(20);
});
