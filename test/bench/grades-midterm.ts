import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { gradesReplier } from "../../shared/kinds/grades/replier.ts";
import { gradesTrainer } from "../../shared/kinds/grades/trainer.ts";
import { closeModel } from "../../shared/network/session.ts";
import { seededRandom, shuffle } from "../../shared/numerics/random.ts";
import { mean, range } from "../../shared/numerics/statistics.ts";
import { columnsFile, termRows } from "../grades/simulated-gradebook.ts";
import { fitted } from "../support/released.ts";
import { printTable, publicData } from "./harness.ts";

const SPLITS = 8;
const SIMULATED = [
  "Quiz 1,Homework 1",
  "Quiz 2,Homework 2,Exam 1",
  "Quiz 3,Quiz 4,Homework 3,Project",
  "Homework 4",
];
/** Each cut adds these columns to those before it. A list's marks are numbered in their order. */
const COURSES = [
  { name: "oulad-ccc-whole-term", cuts: ["CMA 1", "TMA 1,CMA 2", "TMA 2,CMA 3", "TMA 3,TMA 4,CMA 4"] },
  { name: "oulad-bbb-2013j", cuts: ["tma 1", "tma 2,cma 1", "tma 3,cma 2", "tma 4,tma 5,cma 3,cma 4"] },
  {
    name: "western",
    cuts: ["quiz 1,assignments 1", "exams 1,assignments 2", "assignments 3"],
    settings: { gradeStep: 10 },
  },
  { name: "uci-mat", cuts: ["periods 1"] },
];

function rowsOf(path) {
  const { data } = Papa.parse(readFileSync(path, "utf8"), { header: true, skipEmptyLines: true });
  const spread = ([title, cell]) =>
    /^(?:id|final)$|\d$/.test(title)
      ? [[title, cell]]
      : cell.split(",").map((mark, at) => [`${title} ${at + 1}`, mark]);
  return data.map((row) => Object.fromEntries(Object.entries(row).flatMap(spread)));
}

/** The share of exact grades and the stated probability, among students with a mark. */
async function scores(model, file) {
  const students = (await gradesReplier.reply(model, { file }))
    .json()
    .students.filter(({ grade }) => grade !== null);
  return [({ difference }) => Number(difference === 0), ({ confidence }) => confidence].map((read) =>
    mean(students.map(read)),
  );
}

async function scoresByCut({ rows, cuts, settings }, size, split) {
  const held = shuffle(seededRandom("mid-term", split), [...rows]);
  const training = held.splice(0, size);
  const { model } = await fitted(gradesTrainer, columnsFile(training), "average", settings);
  const projecting = { ...model, card: { ...model.card, midterm: undefined } };
  const results = [];
  for (const cut of cuts.keys()) {
    const titles = cuts
      .slice(0, cut + 1)
      .join()
      .split(",");
    const file = columnsFile(held, titles);
    const early = await fitted(gradesTrainer, columnsFile(training, titles), "average", settings);
    results.push([
      titles.length,
      ...(await scores(model, file)),
      ...(await scores(early.model, file)),
      ...(await scores(projecting, file)),
    ]);
    await closeModel(early.model);
  }
  await closeModel(model);
  return results;
}

export async function midterm() {
  const courses = COURSES.flatMap((course) => {
    const path = publicData("gradebooks", `${course.name}.csv`);
    return path ? [{ ...course, rows: rowsOf(path) }] : [];
  });
  const table = [];
  for (const course of [...courses, { name: "simulated", cuts: SIMULATED, rows: termRows("report", 800) }]) {
    for (const size of [80, 250]) {
      const splits = [];
      for (const split of range(SPLITS)) splits.push(await scoresByCut(course, size, split));
      for (const [cut, [had, ...figures]] of splits[0].entries()) {
        const means = figures.map((_, at) => mean(splits.map((results) => results[cut][at + 1])).toFixed(3));
        table.push([course.name, size, had, ...means]);
      }
    }
  }
  printTable(
    `Mid-term, mean of ${SPLITS} splits (target: exact within 0.02 of a model trained on the early columns, stated within 0.05)`,
    ["Course", "Students", "Assignments", "Exact", "Stated", "Early model", "Stated", "Projection", "Stated"],
    table,
  );
}
