import { InputError, quote, quoteList } from "../../../contracts/errors.ts";
import type { Notice, SourceFile } from "../../../contracts/files.ts";
import { type Ids, MASTERED, NOT_JUDGED, NOT_MASTERED } from "../../../contracts/responses.ts";
import { cellAt, columnValues } from "../../../tables/cells.ts";
import { isDescriptive, STUDENT_TITLES } from "../../../tables/columns.ts";
import { MAX_ROWS } from "../../../tables/limits.ts";
import { parseFlag } from "../../../tables/marks.ts";
import { counted, nameKey, titleKey } from "../../../tables/names.ts";
import { openRows, type Rows } from "../../../tables/rows.ts";
import { idIn, studentColumns } from "../../../tables/students.ts";
import {
  errorAt,
  missingId,
  repeatedId,
  requireDistinctTitles,
  requireFewRows,
  shortRow,
} from "../../../tables/table.ts";

export interface Labels {
  /** Students × skills: MASTERED, NOT_MASTERED or NOT_JUDGED. */
  readonly labels: Int8Array;
  readonly notices: Notice[];
}

interface Subjects {
  readonly ids: Ids;
  readonly skills: readonly string[];
}

/** Reads a teacher's judgements into the order of `ids` and `skills`. */
export async function readLabels(file: SourceFile, { ids, skills }: Subjects): Promise<Labels> {
  const rows = await openRows(file, { expected: [...STUDENT_TITLES, ...skills] });
  requireDistinctTitles(rows);
  requireFewRows(rows, MAX_ROWS);
  const idColumns = studentColumns(rows, (title) =>
    skills.some((skill) => nameKey(skill) === nameKey(title)),
  );
  const columns = skillColumns(rows, idColumns, skills);
  const studentOf = studentFinder([...ids]);
  const labels = new Int8Array(ids.length * skills.length);
  const firstRows = new Map<number | string, number>();
  const unknownIds: string[] = [];

  const notices = rows.forEach((cells, row) => {
    const id = idIn(cells, idColumns);
    const judged = columns.map((column) =>
      column === -1 ? NOT_JUDGED : labelAt(rows, row, column, cellAt(cells, column)),
    );
    const isJudged = judged.some((label) => label !== NOT_JUDGED);
    if (id === "") throw missingId(rows, row, idColumns[0]);
    if (isJudged && columns.some((column) => column >= cells.length)) throw shortRow(rows, row, cells.length);
    const student = studentOf(id);
    const earlier = firstRows.get(student ?? id);
    if (earlier !== undefined) throw repeatedId(rows, row, idColumns[0], id, earlier);
    firstRows.set(student ?? id, row);
    if (student !== undefined) labels.set(judged, student * skills.length);
    else if (isJudged) unknownIds.push(id);
  });

  if (unknownIds.length > 0) {
    if (unknownIds.length === firstRows.size)
      throw noKnownStudent(rows, firstRows.get(unknownIds[0]) ?? 0, idColumns[0], unknownIds, [...ids]);
    const message = `${file.name}: left out the labels of ${counted(unknownIds.length, "student")} who ${unknownIds.length === 1 ? "is" : "are"} not in the responses: ${quoteList(unknownIds)}.`;
    notices.push({ code: "unknown-students", message });
  }
  const unlabelled = skills.filter((_, skill) => columns[skill] === -1);
  if (unlabelled.length > 0) {
    notices.push({
      code: "unlabelled-skills",
      message: `${file.name} has no column for ${quoteList(unlabelled)}: nobody is judged there.`,
    });
  }
  return { labels, notices };
}

/** Each skill's column, or -1. */
function skillColumns(rows: Rows, idColumns: readonly number[], skills: readonly string[]): number[] {
  const { file, header, headerRow, sample } = rows;
  const [exact, loose] = [nameKey, titleKey].map((keyOf) => {
    const keys = header.map((title, column) => (idColumns.includes(column) ? undefined : keyOf(title)));
    return skills.map((skill) => keys.indexOf(keyOf(skill)));
  });
  const isUnrivalled = (column: number): boolean => loose.indexOf(column) === loose.lastIndexOf(column);
  const columns = exact.map((column, skill) =>
    column === -1 && isUnrivalled(loose[skill]) ? loose[skill] : column,
  );
  const unknown = header.findIndex((title, column) => {
    if (columns.includes(column) || idColumns.includes(column) || isDescriptive(title)) return false;
    return (
      (title !== "" || column > 0) &&
      columnValues(sample, column).some((text) => typeof judgement(text) === "boolean")
    );
  });
  if (unknown !== -1) {
    const problem = `the Q-matrix has no skill ${quote(header[unknown])}; it has ${quoteList(skills)}. Correct the title, or remove the column.`;
    throw errorAt(rows, headerRow, unknown, "unknown-skill", problem);
  }
  // A template that nobody filled in has the ids alone.
  if (columns.some((column) => column !== -1) || header.length === idColumns.length) return columns;
  const problem = `no column is named after a skill. Give each of ${quoteList(skills)} a column.`;
  throw new InputError("missing-column", problem, { file, row: headerRow });
}

function judgement(text: string): boolean | null | undefined {
  if (/^master(?:ed|y)?$/i.test(text)) return true;
  return /^(?:(?:not|non)[ -]?master(?:ed|y)?|not yet)$/i.test(text) ? false : parseFlag(text);
}

function labelAt(rows: Rows, row: number, column: number, text: string): number {
  const isMastered = judgement(text);
  if (isMastered === null) return NOT_JUDGED;
  if (isMastered !== undefined) return isMastered ? MASTERED : NOT_MASTERED;
  const problem = `${quote(text)} is not a label. Write 1 for mastered, 0 for not mastered, or nothing for not judged.`;
  throw errorAt(rows, row, column, "bad-value", problem);
}

/** An id in another letter case or spacing still finds its student, unless two students are that alike. */
function studentFinder(ids: readonly string[]): (id: string) => number | undefined {
  const exact = new Map(ids.map((id, student) => [id, student]));
  const alike = new Map<string, number | undefined>();
  return (id) => {
    if (exact.has(id)) return exact.get(id);
    if (alike.size === 0) {
      ids.map(nameKey).forEach((key, student) => {
        alike.set(key, alike.has(key) ? undefined : student);
      });
    }
    return alike.get(nameKey(id));
  };
}

function noKnownStudent(
  rows: Rows,
  row: number,
  column: number,
  unknownIds: readonly string[],
  ids: readonly string[],
): InputError {
  const problem =
    `none of these students (${quoteList(unknownIds, 3)}) is in the responses, which have ${quoteList(ids, 3)}. ` +
    "Use the same ids, leading zeros included; the template command writes them for you.";
  return errorAt(rows, row, column, "unknown-student", problem);
}
