// The fraction-subtraction experiment of Tao et al. (2026): npm run bench -- fraction
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { readExam } from "../../shared/kinds/mastery/data/dataset.ts";
import { binaryExam, selectRows, selectStudents } from "../../shared/kinds/mastery/data/exam.ts";
import { methodNamed } from "../../shared/kinds/mastery/methods/methods.ts";
import { masterySettings } from "../../shared/kinds/mastery/settings.ts";
import { scoreDiagnoses } from "../../shared/kinds/mastery/study/scores.ts";
import { seededRandom, shuffle } from "../../shared/numerics/random.ts";
import { mean, range } from "../../shared/numerics/statistics.ts";
import { readTable } from "../../shared/tables/table.ts";
import { diagnose, fitOptions } from "../mastery/classifiers.ts";
import { printTable, publicData } from "./harness.ts";

const METHODS = ["bi-qnn", "labels-only-nn", "gnpc", "dina", "gdina"];
const SIZES = [50, 100, 200, 500];
const REPLICATIONS = 5;

function fileAt(...parts) {
  const path = publicData(...parts);
  return { name: basename(path), bytes: readFileSync(path) };
}

/** As in the paper, a G-DINA fit of all 536 students stands for the truth, and gives the labels. */
async function labelledExam() {
  const tables = Object.fromEntries(
    ["qmatrix", "responses"].map((name) => [name, fileAt("exams", "fraction", `${name}.csv`)]),
  );
  const settings = masterySettings.parse({});
  const { exam, ids, names } = await readExam({ tables, batches: [], settings });
  const { header, rows } = await readTable(fileAt("reference", "fraction", "reference-mastery.csv"));
  const byId = new Map(rows.map((cells) => [cells[0], cells]));
  const labels = ids.flatMap((id) =>
    names.skills.map((skill) => (Number(byId.get(id)[header.indexOf(skill)]) > 0.5 ? 1 : -1)),
  );
  return { ...exam, labels: Int8Array.from(labels) };
}

async function scoresOf(exam, method, size, seed) {
  const order = shuffle(seededRandom("fraction", size, seed), range(exam.studentCount));
  const [taught, held] = [order.slice(0, size), order.slice(size)];
  const fit = await methodNamed(method).fit(selectStudents(exam, taught), fitOptions(method, seed));
  const answers = selectRows(binaryExam(exam).answers, exam.itemSkills.length, held);
  const truth = selectRows(exam.labels, exam.skillCount, held);
  return scoreDiagnoses(await diagnose(fit, answers), truth, exam.skillCount);
}

if (publicData("exams", "fraction")) {
  const exam = await labelledExam();
  const rows = [];
  for (const method of METHODS) {
    const cells = [];
    for (const size of SIZES) {
      const runs = [];
      for (const seed of range(REPLICATIONS)) runs.push(await scoresOf(exam, method, size, seed));
      cells.push(
        ["aar", "par", "pmrK"].map((name) => mean(runs.map((run) => run[name])).toFixed(2)).join(" / "),
      );
    }
    rows.push([method, ...cells]);
  }
  printTable(
    `AAR / PAR / PMR(K) on the students left out, ${REPLICATIONS} replications`,
    ["Method", ...SIZES.map((size) => `${size} students`)],
    rows,
  );
}
