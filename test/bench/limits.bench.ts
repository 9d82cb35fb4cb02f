// A default `train` at the corners of the documented limits. On AWS a task has 900 seconds and 3,008 MB.
// Labels make a run of many tasks, so run those corners on one core, where memory is that of one task at a time.
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { printTable, scratch, timeCli } from "./harness.ts";
import { writeLargeExam } from "./simulated-files.ts";

// Name corners to run only those: npm run bench -- limits students bank.
const CORNERS = {
  students: { students: 2_000_000, items: 90, skills: 6 },
  skills: { students: 2_000_000, items: 90, skills: 50 },
  bank: { students: 100_000, items: 5000, skills: 50, answered: 240 },
  items: { students: 38_000, items: 5000, skills: 12 },
  labelled: { students: 2_000_000, items: 90, skills: 6, labelled: 500 },
  "labelled-bank": { students: 100_000, items: 5000, skills: 50, answered: 240, labelled: 500 },
};

const asked = process.argv.slice(2);
const rows = Object.entries(CORNERS)
  .filter(([name]) => asked.length === 0 || asked.includes(name))
  .map(([name, size]) => {
    const folder = writeLargeExam(name, size);
    const { cpuSeconds, megabytes } = timeCli("train", folder, "--store", scratch.path("store"));
    const fileBytes = statSync(join(folder, "responses.csv")).size;
    for (const path of [folder, scratch.path("store")]) rmSync(path, { recursive: true });
    const { students, items, skills, answered = items, labelled = 0 } = size;
    return [
      students,
      items,
      skills,
      answered,
      labelled,
      ...[fileBytes / 1e6, cpuSeconds, megabytes].map(Math.round),
    ];
  });
printTable(
  "Training at the limits",
  ["Students", "Items", "Skills", "Answers each", "Labelled", "File, MB", "CPU seconds", "Peak MB"],
  rows,
);
