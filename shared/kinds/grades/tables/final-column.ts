import { type Cells, cellAt, columnValues, parseNumber } from "../../../tables/cells.ts";
import { titleKey } from "../../../tables/names.ts";
import { pairedColumns } from "../../../tables/points.ts";
import { columnsAs, type Source } from "../../../tables/source.ts";
import { findColumn } from "../../../tables/table.ts";
import { LETTERS, parseLetter } from "../letters.ts";
import type { GradebookFormat } from "./formats.ts";

/** In order of preference. */
export const FINAL_TITLES = [
  "final grade",
  "final letter grade",
  "course grade",
  "overall grade",
  "final",
  "final mark",
  "letter grade",
  "grade",
  "labels",
];

/** A column called "Letter" holds final grades, unless its numbers show it to be a piece of writing. */
export function isLetterGrade(title: string, rows: readonly Cells[], column: number): boolean {
  return titleKey(title) === "letter" && columnValues(rows, column).some(parseLetter);
}

const MIDTERM = /\bmid[ -]?(?:terms?|sem\w*|year)?\b/i;
/** With fewer students, an exam may put them in the order of their grades by chance. */
const MIN_STUDENTS_TO_TELL = 12;

/** The column of final grades. `trained` has the titles of a release's marks, which are never that. */
export function findFinal(
  source: Source,
  format?: GradebookFormat,
  trained?: readonly string[],
): number | undefined {
  const [named] = columnsAs(source.assigned, "final");
  if (named !== undefined) return named;
  const marks = new Set(trained?.map(titleKey));
  const header = source.header.map((title, column) =>
    marks.has(titleKey(title)) || source.assigned.get(column)?.why === "setting"
      ? ""
      : title.normalize("NFKC"),
  );
  // "Final" with full marks of its own is an exam.
  const exams = pairedColumns(header).flatMap(({ name, mark }) => (titleKey(name) === "final" ? mark : []));
  const letters = header.findIndex((title, column) => isLetterGrade(title, source.sample, column));
  const titled = [
    ...FINAL_TITLES.map((title) => findColumn({ ...source, header }, title) ?? -1),
    letters,
  ].filter((column) => column !== -1 && !exams.includes(column));
  // A later file's totals are final grades only where the same totals were in training.
  const kept = source.settings.reading?.columns.find(({ role }) => role === "final")?.title ?? "";
  const own = (format?.finals ?? [])
    .filter((pattern) => !trained || pattern.test(kept))
    .map((pattern) => header.findIndex((title) => pattern.test(title)))
    .filter((column) => column !== -1);
  const [best = titled[0], ...rivals] = [...titled, ...own].filter(
    (column) => columnValues(source.sample, column).length > 0,
  );
  const rival = rivals.find((column) => titled.includes(column));
  return rival !== undefined && !trained && isExam(source, best, rival) ? rival : best;
}

/** Beside a column such as "Grade", "Final" is the last exam, unless it is the score that the grade was cut from. */
function isExam(source: Source, final: number, rival: number): boolean {
  const { header, sample } = source;
  if (titleKey(header[final]) !== "final" || findColumn(source, "confidence") !== undefined) return false;
  const isLettered = (column: number): boolean => columnValues(sample, column).some(parseLetter);
  // A number before the marks is the school year.
  if (rival < final && !isLettered(rival)) return false;
  if (new Set(columnValues(sample, rival)).size < 2) return false;
  if (header.some((title) => MIDTERM.test(title))) return true;
  return !isLettered(final) && !decides(sample, final, rival);
}

function decides(rows: readonly Cells[], score: number, grade: number): boolean {
  const heightOf = (text: string): number =>
    parseNumber(text.replace("%", "")) ?? LETTERS.indexOf(parseLetter(text) ?? "");
  const pairs = rows
    .map((cells) => [heightOf(cellAt(cells, score)), heightOf(cellAt(cells, grade))])
    .filter((pair) => !pair.includes(-1))
    .sort((one, other) => one[0] - other[0] || one[1] - other[1]);
  return (
    pairs.length >= MIN_STUDENTS_TO_TELL &&
    pairs.every(([, height], at) => at === 0 || height >= pairs[at - 1][1])
  );
}
