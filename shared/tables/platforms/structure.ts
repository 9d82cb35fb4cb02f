import type { InputError } from "../../contracts/errors.ts";
import { cellAt, columnValues, parseNumber } from "../cells.ts";
import { isDescriptive, isSum, namingColumns } from "../columns.ts";
import { nameKey } from "../names.ts";
import type { FileItem } from "../responses/layout.ts";
import type { Rows } from "../rows.ts";
import { errorAt } from "../table.ts";

/** A run of columns that belongs to one numbered question. */
export interface Group {
  readonly number: string;
  readonly column: number;
}

/**
 * Finds titles that repeat `size` stems under a rising number, like `Stu1, Key1, Stu2, Key2`. The
 * stems themselves may be in any language.
 */
export function numberedGroups(header: readonly string[]): { size: number; groups: Group[] } {
  const parts = header.map((title) => /^(\D{3,}?)\s*(\d+)$/.exec(title));
  const last = parts.findLastIndex((part) => part !== null);
  let size = 0;
  while (last >= size && parts[last - size]?.[2] === parts[last]?.[2]) size++;
  const groups: Group[] = [];
  for (let column = last - size + 1; size > 0 && column >= 0; column -= size) {
    const number = parts[column]?.[2];
    const run = parts.slice(column, column + size);
    if (
      !number ||
      !run.every((part, at) => part?.[2] === number && part[1] === parts[last - size + 1 + at]?.[1])
    )
      break;
    groups.unshift({ number, column });
  }
  // What is left of a question that lost a column must not pass for a fact about the student.
  const stems = parts.slice(last - size + 1, last + 1).map((part) => part?.[1]);
  const isBroken = parts.slice(0, groups[0]?.column).some((part) => part && stems.includes(part[1]));
  return isBroken ? { size: 0, groups: [] } : { size, groups };
}

/** Whether every filled cell of a column in the sample passes `test`. */
export function columnHolds({ sample }: Rows, column: number, test: (text: string) => boolean): boolean {
  return columnValues(sample, column).every(test);
}

/** Whether a numbered or later column holds numbers and yet is no question's. Such a table is not an export. */
export function hasStrayMarks(rows: Rows, questions: readonly { readonly column: number }[]): boolean {
  const owned = new Set(questions.map(({ column }) => column));
  return rows.header.some(
    (title, column) =>
      !owned.has(column) &&
      !isDescriptive(title) &&
      (column > questions[0].column || /\d/.test(title)) &&
      columnValues(rows.sample, column).some(isNumber) &&
      !/\/\s*[\d.,]+$/.test(title),
  );
}

/** For an export in which a question has lost one of its columns, and would go unnoticed. */
export function incompleteQuestion(rows: Rows, column: number): InputError {
  const problem = "a column that belongs with this one is missing or was changed. Export the file again.";
  return errorAt(rows, rows.headerRow, column, "missing-column", problem);
}

export const isNumber = (text: string): boolean => parseNumber(text) !== undefined;

/** Two questions may have the same words. The later ones are numbered. */
export function withDistinctNames<Item extends FileItem>(items: readonly Item[]): Item[] {
  const seen = new Map<string, number>();
  return items.map((item) => {
    const count = (seen.get(nameKey(item.name)) ?? 0) + 1;
    seen.set(nameKey(item.name), count);
    return count === 1
      ? item
      : { ...item, name: `${item.name} (${count})`, title: `${item.title} (${count})`, text: undefined };
  });
}

/** The ways to name a student by the titles of the columns before `end`. */
export function titledIds({ header }: Rows, end: number): number[][] {
  return namingColumns(header.slice(0, end));
}

/** The columns before `end` that hold e-mail addresses, whatever they are called. */
export function emailColumns(rows: Rows, end: number): number[][] {
  return [...rows.header.slice(0, end).keys()]
    .filter((column) => columnValues(rows.sample, column).some((text) => /^[^\s@]+@[^\s@]+$/.test(text)))
    .map((column) => [column]);
}

export function firstValue({ sample }: Rows, column: number): string | undefined {
  return sample.map((cells) => cellAt(cells, column)).find((text) => text !== "" && text !== "-");
}

/** The column before `end` whose title says that it sums the points. */
export function totalColumn({ header }: Rows, end: number): number | undefined {
  const column = header.slice(0, end).findIndex(isSum);
  return column === -1 ? undefined : column;
}
