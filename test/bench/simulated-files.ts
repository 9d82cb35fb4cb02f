import {
  datasetSheets,
  marksSheet,
  numberedNames,
  plainNames,
} from "../../shared/kinds/mastery/data/sheets.ts";
import { drawStudents } from "../../shared/kinds/mastery/model/draw-students.ts";
import { drawClassroom } from "../../shared/kinds/mastery/simulation/classroom.ts";
import { seededRandom } from "../../shared/numerics/random.ts";
import { csvBytes } from "../../shared/tables/write.ts";
import { scratch } from "./harness.ts";

/** Writes a simulated G-DINA exam, and can write batches of new students for it. */
export function writeExam(name, { students, items = 30, skills = 6, labelled = 0 }) {
  const random = seededRandom("benchmark", name);
  const { exam, truth } = drawClassroom(random, {
    qMatrix: { itemCount: items, skillCount: skills, maxSkills: 3 },
    rule: "gdina",
    slipAndGuess: [0.1, 0.25],
    correlation: 0.5,
    studentCount: students,
    labelled,
  });
  const files = Object.entries(datasetSheets(exam)).map(([table, sheet]) => [
    `${table}.csv`,
    csvBytes(sheet),
  ]);
  const batch = (count) =>
    csvBytes(
      marksSheet(
        numberedNames("N", count),
        plainNames(exam).items,
        drawStudents(random, truth, count).answers,
      ),
    );
  return {
    folder: scratch.write(name, Object.fromEntries(files)),
    batch,
    writeBatch: (count) =>
      `${scratch.write(`${name}-batches`, { [`${count}.csv`]: batch(count) })}/${count}.csv`,
  };
}
