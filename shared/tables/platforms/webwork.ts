import { InputError } from "../../contracts/errors.ts";
import { cellAt, parseNumber } from "../cells.ts";
import type { Layout, Quiz } from "../responses/layout.ts";
import { exportLayout } from "./questions.ts";
import { titledIds } from "./structure.ts";

/** The rows above the titles, whose labels are translated. */
const [SET, PROBLEM, VALUE, ROWS_ABOVE] = [1, 2, 5, 6];

/** WeBWorK's scoring file for a set: each problem's status, and in the full file its counts of attempts. */
export function webwork(quiz: Quiz): Layout | undefined {
  const [{ header }, above] = [quiz, quiz.above.slice(-ROWS_ABOVE)];
  if (above.length !== ROWS_ABOVE) return undefined;
  const over = (row: number, column: number): string => cellAt(above[row], column);
  const columns = [...header.keys()].filter((column) => /^\d+(?:\.\d+)*$/.test(over(PROBLEM, column)));
  if (columns.length === 0 && over(PROBLEM, 0) === "PROB NUMBER") {
    const problem =
      'this WeBWorK file has only totals. Score the set again with "Record Scores for Single Sets", and use its file that ends in ful.csv.';
    throw new InputError("no-marks", problem, { file: quiz.file, row: quiz.headerRow });
  }
  // A teacher's own sheet may have six rows of headings too, but titles that differ.
  if (columns.length === 1 && !/status/i.test(header[columns[0]])) return undefined;
  const statuses = columns.filter((column) => over(SET, column) !== "" && !header[column].startsWith("#"));
  if (statuses.length === 0 || statuses.some((column) => header[column] !== header[statuses[0]]))
    return undefined;
  const hasSeveralSets = new Set(statuses.map((column) => over(SET, column))).size > 1;
  const questions = statuses.map((column, item) => {
    const [number, inSet] = [over(PROBLEM, column), `${over(SET, column)}: ${over(PROBLEM, column)}`];
    const own = columns.filter((other) => other > column && other < (statuses[item + 1] ?? header.length));
    return {
      ...{ name: hasSeveralSets ? inSet : number, title: inSet, column, mark: column },
      points: parseNumber(over(VALUE, column)),
      tries: own.filter((other) => header[other].startsWith("#")),
    };
  });
  const ids = [...titledIds(quiz, header.length), [0]];
  return exportLayout(quiz, { platform: "WeBWorK", ids, questions, isShare: true });
}
