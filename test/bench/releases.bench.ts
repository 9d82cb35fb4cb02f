// Whole `train` commands beside another build, named by SKILLSCOPE_BASELINE. The two take turns.
import { CLI } from "../support/cli.ts";
import { BASELINE, printTable, publicData, quantile, scratch, timeBuild } from "./harness.ts";
import { writeExam, writeLargeExam } from "./simulated-files.ts";

const exam = (name, size) => () => writeExam(name, size).folder;
const cohort = exam("cohort", { students: 100_000 });
const GDINA = ["--method", "gdina"];

// Name works to run only those: npm run bench -- releases class ecpe.
const WORKS = {
  class: { title: "30 students, no labels", folder: exam("class", { students: 30 }), repeats: 7 },
  labels: { title: "100 students, 30 labelled", folder: exam("labels", { students: 100, labelled: 30 }) },
  cohort: { title: "100,000 students", folder: cohort },
  gdina: { title: "100,000 students, `--method gdina`", folder: cohort, options: GDINA, repeats: 5 },
  ecpe: {
    title: "ECPE, `--method gdina`",
    folder: () => publicData("exams", "ecpe"),
    options: GDINA,
    repeats: 9,
  },
  skills: {
    title: "2,000 students, 200 items, 12 skills",
    folder: exam("skills", { students: 2000, items: 200, skills: 12 }),
  },
  bank: {
    title: "2,000 students, 5,000 items, 50 skills, 2% answered",
    folder: () => writeLargeExam("bank", { students: 2000, items: 5000, skills: 50, answered: 100 }),
    repeats: 1,
  },
};

function rowOf(name, { title, options = [], repeats = 3 }, folder) {
  const builds = [CLI, BASELINE].filter(Boolean).map((cli) => ({ cli, runs: [] }));
  for (let repeat = 0; repeat < repeats; repeat++) {
    builds.forEach(({ cli, runs }, at) => {
      runs.push(
        timeBuild(cli, "train", folder, ...options, "--store", scratch.path(`${name}-${at}-${repeat}`)),
      );
    });
  }
  const [ours, theirs] = builds.map(({ runs }) =>
    ["seconds", "cpuSeconds", "megabytes"].map((figure) =>
      quantile(
        runs.map((run) => run[figure]),
        0.5,
      ),
    ),
  );
  const shown = ([wall, cpu, megabytes]) =>
    `${wall.toFixed(2)} / ${cpu.toFixed(2)} s, ${Math.round(megabytes)} MB`;
  const ratios = theirs && [0, 1].map((at) => (theirs[at] / ours[at]).toFixed(2)).join(" / ");
  return [title, shown(ours), theirs ? shown(theirs) : "", ratios ?? ""];
}

const asked = process.argv.slice(2);
const rows = Object.entries(WORKS).flatMap(([name, work]) => {
  const folder = (asked.length === 0 || asked.includes(name)) && work.folder();
  return folder ? [rowOf(name, work, folder)] : [];
});
printTable("`train`: medians, wall / CPU", ["Work", "This build", "Baseline", "Times faster"], rows);
