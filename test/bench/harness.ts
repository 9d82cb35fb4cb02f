import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, scratchFolder } from "../support/cli.ts";

process.env.ORT_DISABLE_TELEMETRY = "1";
// R's BLAS threads only wait on each other at these sizes, which would flatter our ratios severalfold.
process.env.OPENBLAS_NUM_THREADS = "1";

const RSCRIPT = process.env.SKILLSCOPE_RSCRIPT ?? "Rscript";

export const scratch = scratchFolder();
process.on("exit", scratch.remove);

/** A path in the public data, or undefined, with the reason printed, when there are none. */
export function publicData(...parts) {
  if (process.env.SKILLSCOPE_DATA) return join(process.env.SKILLSCOPE_DATA, ...parts);
  console.log(`Skipped ${parts.join("/")}: SKILLSCOPE_DATA is not set.`);
  return undefined;
}

/** Whether R has these packages; says why when it has not. */
export function hasR(...packages) {
  const check = packages.map((name) => `stopifnot(nzchar(system.file(package="${name}")))`).join(";");
  if (spawnSync(RSCRIPT, ["-e", check]).status === 0) return true;
  console.log(`Skipped R: point SKILLSCOPE_RSCRIPT to an Rscript with ${packages.join(" and ")}.`);
  return false;
}

/** Runs a whole process, and gives its wall time and output. */
export function timeProcess(program, args, env = {}) {
  const start = performance.now();
  const run = spawnSync(program, args, {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    env: { ...process.env, ...env },
  });
  const seconds = (performance.now() - start) / 1000;
  if (run.status !== 0) throw new Error(`${args.join(" ").slice(0, 200)} failed: ${run.error ?? run.stderr}`);
  return { seconds, stdout: run.stdout };
}

export const timeR = (code, ...args) => timeProcess(RSCRIPT, ["-e", code, ...args]);

const USAGE_HOOK = join(
  scratch.write("hook", {
    "usage.cjs": `if (require("node:worker_threads").isMainThread) process.on("exit", () =>
      require("node:fs").writeFileSync(__dirname + "/usage.json", JSON.stringify(process.resourceUsage())));`,
  }),
  "usage.cjs",
);

/** The `dist/cli.js` of another build to compare with, such as the last release's. */
export const BASELINE = process.env.SKILLSCOPE_BASELINE;

export const timeCli = (...args) => timeBuild(CLI, ...args);

/** Runs a built command line, and gives its CPU time and peak memory too. */
export function timeBuild(cli, ...args) {
  const timed = timeProcess(process.execPath, ["--require", USAGE_HOOK, cli, ...args]);
  const usage = JSON.parse(readFileSync(scratch.path("hook", "usage.json"), "utf8"));
  return {
    ...timed,
    cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    megabytes: usage.maxRSS / 1024,
  };
}

export function quantile(values, share) {
  const sorted = Float64Array.from(values).sort();
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))];
}

/** The run with the median wall time. `run` gets the repeat's number. */
export function medianRun(repeats, run) {
  const runs = Array.from({ length: repeats }, (_, repeat) => run(repeat));
  return runs.sort((a, b) => a.seconds - b.seconds)[Math.floor(repeats / 2)];
}

export function printTable(title, header, rows) {
  const lines = [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log(`\n${title}\n\n${lines.join("\n")}`);
}
