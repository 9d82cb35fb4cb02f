import type { ErrorCode } from "../contracts/error-codes.ts";
import { InputError, quote, quoteList } from "../contracts/errors.ts";
import type { Notice, SourceFile } from "../contracts/files.ts";
import { cellAt, columnLetters } from "./cells.ts";
import { MAX_HELD_CELLS, MAX_ROWS, tooLarge } from "./limits.ts";
import { counted, nameKey, titleKey } from "./names.ts";
import { type Heading, openRows, type RowOptions, type Rows } from "./rows.ts";

/** A whole table as text, without its title rows, empty rows and summaries. */
export interface Table extends Heading {
  /** Trimmed, and as wide as the header. There is at least one. */
  readonly rows: readonly (readonly string[])[];
  /** Where each of `rows` stands in the file, from 1. */
  readonly rowNumbers: readonly number[];
  /** Rows that ended before the header did, and were filled up with empty cells. */
  readonly shortRows?: readonly { readonly row: number; readonly cellCount: number }[];
  readonly notices: readonly Notice[];
}

export async function readTable(file: SourceFile, options: RowOptions = {}): Promise<Table> {
  const rows = await openRows(file, options);
  requireDistinctTitles(rows);
  return holdRows(rows);
}

export function holdRows(source: Rows): Table {
  const { file, header, headerRow, separator } = source;
  requireFewRows(source, MAX_ROWS);
  const rows: string[][] = [];
  const rowNumbers: number[] = [];
  const shortRows: { row: number; cellCount: number }[] = [];
  const notices = source.forEach((cells, row) => {
    if ((rows.length + 1) * header.length > MAX_HELD_CELLS) throw tooLarge("cells", MAX_HELD_CELLS, { file });
    if (cells.length < header.length) shortRows.push({ row, cellCount: cells.length });
    rows.push(header.map((_, column) => cellAt(cells, column)));
    rowNumbers.push(row);
  });
  if (rows.length === 0) throw noRows(source);
  if (shortRows.length > 0) {
    const message = `${file}: the header is longer than ${counted(shortRows.length, "row")}, first row ${shortRows[0].row}. The last cells were taken as empty.`;
    notices.push({ code: "short-rows", message });
  }
  return { file, header, headerRow, separator, rows, rowNumbers, shortRows, notices };
}

/** Refuses by the count of lines, before any is parsed. */
export function requireFewRows({ file, maxRows }: Rows, max: number): void {
  // The last line end opens one more, empty line.
  if (maxRows > max + 1) throw tooLarge("rows", max, { file });
}

export function noRows({ file, headerRow }: Heading): InputError {
  return new InputError("no-rows", "nothing stands below the header. Add at least one row.", {
    file,
    row: headerRow,
  });
}

export function requireDistinctTitles({ file, header, headerRow }: Heading): void {
  const seen = new Map<string, number>();
  header.forEach((title, column) => {
    const earlier = seen.get(nameKey(title));
    if (title !== "" && earlier !== undefined) {
      const remedy = /^[01]$/.test(title)
        ? "Add a header row that names the columns."
        : "Rename or remove one.";
      throw new InputError(
        "duplicate-column",
        `columns ${columnLetters(earlier)} and ${columnLetters(column)} are both called ${quote(title)}. ${remedy}`,
        { file, row: headerRow, column: title },
      );
    }
    seen.set(nameKey(title), column);
  });
}

/** A column's title, or its letters if it has none. */
export function titleAt({ header }: Heading, column: number): string {
  return header[column] || columnLetters(column);
}

/** The column with the first of these names that the header has. Case, spaces and `_` do not count. */
export function findColumn({ header }: Heading, ...names: readonly string[]): number | undefined {
  const keys = header.map(titleKey);
  return names.map((name) => keys.indexOf(titleKey(name))).find((column) => column !== -1);
}

export function requireColumn(table: Heading, ...names: readonly string[]): number {
  const column = findColumn(table, ...names);
  if (column !== undefined) return column;
  throw new InputError(
    "missing-column",
    `no column is called ${quote(names[0])}; the header has ${quoteList(table.header)}. Add or rename one.`,
    { file: table.file, row: table.headerRow, column: names[0] },
  );
}

/** An error at `table.rows[index][column]`. `problem` gives the value and the remedy. */
export function cellError(
  table: Table,
  index: number,
  column: number,
  code: ErrorCode,
  problem: string,
): InputError {
  return errorAt(table, table.rowNumbers[index], column, code, problem);
}

/** The same by the row's number in the file. */
export function errorAt(
  table: Heading,
  row: number,
  column: number,
  code: ErrorCode,
  problem: string,
): InputError {
  return new InputError(code, problem, { file: table.file, row, column: titleAt(table, column) });
}

/** A column's cells, which must all be filled and differ. Pass `nameKey` where case does not count. */
export function readIds(table: Table, column: number, keyOf = (id: string): string => id): string[] {
  const seen = new Map<string, number>();
  return table.rows.map((cells, index) => {
    const [id, row] = [cells[column], table.rowNumbers[index]];
    if (id === "") throw missingId(table, row, column);
    const earlier = seen.get(keyOf(id));
    if (earlier !== undefined) throw repeatedId(table, row, column, id, earlier);
    seen.set(keyOf(id), row);
    return id;
  });
}

export function missingId(table: Heading, row: number, column: number): InputError {
  return errorAt(table, row, column, "missing-id", "the cell is empty. Name the row, or remove it.");
}

export function repeatedId(
  table: Heading,
  row: number,
  column: number,
  id: string,
  earlier: number,
): InputError {
  const problem = `${quote(id)} is also in row ${earlier}. Keep one of the rows, or name them differently.`;
  return errorAt(table, row, column, "duplicate-id", problem);
}

/** For tables of marks, where a lost cell would shift the rest to other items. */
export function shortRow(table: Heading, row: number, cellCount: number): InputError {
  const problem =
    `the row has ${counted(cellCount, "cell")} and the header ${table.header.length}, so it is unclear which are missing. ` +
    "Keep a separator for every empty cell.";
  return errorAt(table, row, cellCount, "ragged-row", problem);
}
