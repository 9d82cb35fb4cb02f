import { datasetSheets } from "../../../shared/kinds/mastery/data/sheets.ts";
import { drawClassroom } from "../../../shared/kinds/mastery/simulation/classroom.ts";
import { seededRandom } from "../../../shared/numerics/random.ts";
import { csvBytes } from "../../../shared/tables/write.ts";

/** A simulated exam's files. Its size alone decides it, and the students' ids are S001 and on. */
export function examFiles(maxStudents: number, itemCount = 8, skillCount = 2) {
  const { exam } = drawClassroom(seededRandom("exam files"), {
    qMatrix: { itemCount, skillCount, maxSkills: 2 },
    rule: "dina",
    slipAndGuess: [0.1, 0.2],
    correlation: 0.3,
    studentCount: maxStudents,
  });
  const sheets = datasetSheets(exam);
  return {
    qmatrix: csvBytes(sheets.qmatrix),
    /** The answers of the first so many students. */
    responses: (rowCount = maxStudents) => csvBytes({ ...sheets.responses, rowCount }),
  };
}

export function settingsFile(settings: object) {
  return Buffer.from(JSON.stringify(settings));
}
