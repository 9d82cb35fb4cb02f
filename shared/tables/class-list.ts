import { InputError } from "../contracts/errors.ts";
import type { SourceFile } from "../contracts/files.ts";
import { groupColumns, personalNameColumns, STUDENT_TITLES } from "./columns.ts";
import { MAX_ROWS } from "./limits.ts";
import { nameKey } from "./names.ts";
import { openRows } from "./rows.ts";
import { idIn, studentColumns } from "./students.ts";
import { missingId, repeatedId, requireDistinctTitles, requireFewRows } from "./table.ts";

export interface ListedStudent {
  readonly name: string;
  readonly group: string;
}

/** Finds a student in the `students` table by id. */
export type ClassList = (id: string) => ListedStudent | undefined;

export async function readClassList(file: SourceFile): Promise<ClassList> {
  const rows = await openRows(file, { expected: STUDENT_TITLES });
  requireDistinctTitles(rows);
  requireFewRows(rows, MAX_ROWS);
  const idColumns = studentColumns(rows, () => false);
  const [[name = []], group] = [personalNameColumns(rows.header, idColumns), groupColumns(rows.header)];
  if (name.length === 0 && group.length === 0) {
    const problem = 'no column is called "name" or "group". Add one, or remove the file.';
    throw new InputError("missing-column", problem, { file: file.name, row: rows.headerRow });
  }
  const exact = new Map<string, ListedStudent & { row: number }>();
  const alike = new Map<string, ListedStudent | undefined>();
  rows.forEach((cells, row) => {
    const id = idIn(cells, idColumns);
    if (id === "") throw missingId(rows, row, idColumns[0]);
    const earlier = exact.get(id);
    if (earlier) throw repeatedId(rows, row, idColumns[0], id, earlier.row);
    const student = { name: idIn(cells, name), group: idIn(cells, group), row };
    exact.set(id, student);
    alike.set(looseId(id), alike.has(looseId(id)) ? undefined : student);
  });
  return (id) => exact.get(id) ?? alike.get(looseId(id));
}

/**
 * A spreadsheet drops an id's leading zeros, and some platforms write `Surname, First`. Two students who are that
 * alike are found only exactly.
 */
export function looseId(id: string): string {
  return nameKey(id)
    .replace(/^0+(?=\d+$)/, "")
    .replace(/^([^,\d]+?) ?, ?([^,\d]+)$/, "$2 $1");
}

/** What makes ids in several files one student's. Two ids that stand in one file are never taken for the same. */
export function studentKey(files: readonly (readonly string[])[]): (id: string) => string {
  const ambiguous = new Set<string>();
  for (const ids of files) {
    const seen = new Set<string>();
    for (const id of new Set(ids)) (seen.has(looseId(id)) ? ambiguous : seen).add(looseId(id));
  }
  return (id) => (ambiguous.has(looseId(id)) ? id : looseId(id));
}
