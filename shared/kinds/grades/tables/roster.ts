import { parseInput, quote } from "../../../contracts/errors.ts";
import type { SourceFile } from "../../../contracts/files.ts";
import type { Query } from "../../../contracts/replier.ts";
import { sum } from "../../../numerics/statistics.ts";
import { parseNumber } from "../../../tables/cells.ts";
import { ID_TITLES, namingColumns } from "../../../tables/columns.ts";
import { MAX_HELD_CELLS, tooLarge } from "../../../tables/limits.ts";
import { POINTS_ROW } from "../../../tables/points.ts";
import {
  cellError,
  findColumn,
  readIds,
  readTable,
  requireColumn,
  type Table,
} from "../../../tables/table.ts";
import type { Commas } from "../card.ts";
import { gradesQuerySchema } from "../schemas.ts";
import { describeColumn, FINAL_TITLES, isAside, type MarkColumn } from "./columns.ts";
import { type Mark, parseCell } from "./mark.ts";
import type { ParsedColumn } from "./units.ts";

/** A table of students whose marks are still text. */
export interface Roster {
  readonly table: Table;
  readonly ids: readonly string[];
  readonly finalColumn?: number;
  /** Every column but the id and the final grade. */
  readonly columns: readonly MarkColumn[];
}

const SAMPLE_ROWS = 500;
/** "4+" and "3-, 5" are meant as marks, so their column is refused by name rather than left out. */
const SIGNED_MARKS = /^\d\d?[+-]?(?:[ ,;]+\d\d?[+-]?)*$/;
/** What a spreadsheet makes of the mark 8/10. */
const DATE = /^(?:\d{4}-\d\d-\d\d|\d\d?[-. ]+\p{L}{3}\.?|\p{L}{3}[-. ]+\d\d)$/u;

export async function readRoster(file: SourceFile, titles: readonly string[] = []): Promise<Roster> {
  const whole = await readTable(file, { expected: [...ID_TITLES, ...FINAL_TITLES, ...titles] });
  const pointsIndex = whole.rows.findIndex((row) => POINTS_ROW.test(row.find((cell) => cell !== "") ?? ""));
  const isStudent = (_: unknown, index: number): boolean => index !== pointsIndex;
  const table = {
    ...whole,
    rows: whole.rows.filter(isStudent),
    rowNumbers: whole.rowNumbers.filter(isStudent),
  };
  const finalColumn = findColumn(table, ...FINAL_TITLES);
  const naming = namingColumns(table.header)[0] ?? [table.header[0] === "" ? 0 : requireColumn(table, "id")];
  const columns = table.header
    .map(describeColumn)
    .filter(({ at }) => !naming.includes(at) && at !== finalColumn)
    .map((column) => ({
      ...column,
      outOf: column.outOf ?? (parseNumber(whole.rows[pointsIndex]?.[column.at] ?? "") || undefined),
    }));
  const names = table.rows.map((row) =>
    row.with(
      naming[0],
      naming
        .map((at) => row[at])
        .join(" ")
        .trim(),
    ),
  );
  return { table, ids: readIds({ ...table, rows: names }, naming[0]), finalColumn, columns };
}

/** A JSON body becomes a table too, so that both are read by the same rules. Its rows count from 1. */
export async function queryRoster(query: Query, titles: readonly string[]): Promise<Roster> {
  if ("file" in query) return readRoster(query.file, titles);
  const { students } = parseInput(gradesQuerySchema, query.json, "bad-request");
  const names = [...new Set(students.flatMap(({ marks }) => Object.keys(marks)))];
  if (students.length * names.length > MAX_HELD_CELLS) throw tooLarge("marks", MAX_HELD_CELLS, {});
  const rows = students.map(({ id, final, marks }) => {
    const cells = names.map((name) => (Object.hasOwn(marks, name) ? [marks[name]].flat().join("; ") : ""));
    return [id, final ?? "", ...cells].map((cell) => String(cell).trim());
  });
  const header = ["id", "final", ...names];
  const rowNumbers = rows.map((_, index) => index + 1);
  const table = { file: "students", header, headerRow: 1, rows, rowNumbers, notices: [] };
  return { table, ids: readIds(table, 0), finalColumn: 1, columns: header.map(describeColumn).slice(2) };
}

/** Whether most of what a column says are marks. Under a title such as "Group" or "Points", only lists prove it. */
export function holdsMarks({ rows }: Table, column: MarkColumn): boolean {
  const cells = rows.slice(0, SAMPLE_ROWS).map((row) => row[column.at]);
  const counts = cells.map(
    (cell) =>
      (parseCell(cell, "decimal") ?? parseCell(cell, "list"))?.length ?? (SIGNED_MARKS.test(cell) ? 1 : -1),
  );
  if (isAside(column)) return counts.filter((count) => count > 1).length > cells.length / 4;
  const isAssignment = column.outOf !== undefined || counts.some((count) => count > 0);
  return sum(counts.map((count, row) => (isAssignment && DATE.test(cells[row]) ? 1 : Math.sign(count)))) >= 0;
}

export function parseColumn(
  table: Table,
  column: MarkColumn,
  commas: Commas,
  zeroMeansNoMark: boolean,
): ParsedColumn {
  // Gradebooks repeat a few cells many times.
  const parsed = new Map<string, Mark[]>();
  const cells = table.rows.map((row, index) => {
    const text = row[column.at];
    const known = parsed.get(text);
    if (known) return known;
    const marks = parseCell(text, commas === "decimal" ? "decimal" : "list");
    if (marks === undefined) {
      const remedy = DATE.test(text)
        ? "A spreadsheet turns a mark like 8/10 into a date: format the column as text and type it again, or remove the column."
        : 'Write marks like 8, 7.5, 85%, 8/10 or B+, separated by ";", or leave the cell empty.';
      throw cellError(table, index, column.at, "bad-value", `${quote(text)} is not a mark. ${remedy}`);
    }
    const kept = zeroMeansNoMark ? marks.filter(({ value }) => value !== 0) : marks;
    parsed.set(text, kept);
    return kept;
  });
  return { ...column, cells };
}
