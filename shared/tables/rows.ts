import { InputError, quote, quoteList } from "../contracts/errors.ts";
import type { Notice, SourceFile } from "../contracts/files.ts";
import { type Above, asideTest, computedFooterCount } from "./asides.ts";
import { type Cells, cellAt, columnLetters, columnValues, filledCells } from "./cells.ts";
import type { Grid } from "./grid.ts";
import { headerIndex } from "./header.ts";
import { MAX_COLUMNS, tooLarge } from "./limits.ts";
import { isUnitMark, parseMark } from "./marks.ts";
import { counted, titleKey } from "./names.ts";
import { openGrid } from "./open.ts";

export interface Heading {
  readonly file: string;
  readonly header: readonly string[];
  readonly headerRow: number;
  readonly separator?: string;
}

/** A table's entries, parsed afresh on each pass so that they need not all be held. */
export interface Rows extends Heading {
  /** The first entries, from which to judge what the columns hold. */
  readonly sample: readonly Cells[];
  /** The filled rows above the header. */
  readonly above: readonly Cells[];
  /** No fewer than the entries. */
  readonly maxRows: number;
  /** Visits every entry with its row number, and reports what was passed over. */
  forEach(visit: (cells: Cells, row: number) => void): Notice[];
}

export interface RowOptions {
  /** Column names that help to find the separator, the sheet and the header. */
  readonly expected?: readonly string[];
  /** Claims a row that would be passed over as a summary or a note. */
  readonly keeps?: (cells: Cells, heading: Heading) => boolean;
  /** Titles the columns of a table of ones and zeros that has no titles for them. */
  readonly untitled?: (column: number) => string;
}

interface NumberedRow {
  readonly cells: Cells;
  readonly row: number;
}

const HEADER_SEARCH_ROWS = 30;
const SAMPLE_ROWS = 500;
const SAMPLE_CELLS = 200_000;

/** The one way from a user's bytes to rows under a header. */
export async function openRows(file: SourceFile, options: RowOptions = {}): Promise<Rows> {
  const expected = new Set(options.expected?.map(titleKey));
  const grid = await openGrid(file, expected);
  const { top, isWhole } = topRows(file.name, grid);
  const filled = top.map(({ cells }) => cells);
  const supplied = suppliedTitles(filled, expected, options);
  const index = supplied?.index ?? headerIndex(filled.slice(0, HEADER_SEARCH_ROWS), expected);
  const [above, below] = [filled.slice(0, Math.max(0, index)), filled.slice(index + 1)];
  const titles = supplied?.titles ?? writtenTitles(filled[index], below, expected);
  const header = titles.slice(0, titles.findLastIndex((title) => title !== "") + 1);
  const heading = { file: file.name, header, headerRow: top[index]?.row ?? 0, separator: grid.separator };
  const notices = [...grid.notices, ...titleNotices(heading, above.length)];
  if (supplied) {
    const message = `${file.name}: the columns have no titles, and were called ${quoteList(header)}.`;
    notices.push({ code: "supplied-titles", message });
  }
  const isAside = asideTest(header, below);
  const footers = new Set<number>();
  const walk = walker(
    heading,
    titles.length,
    (cells, first, above, row) =>
      (footers.has(row) || isAside(cells, first, above)) && !options.keeps?.(cells, heading),
  );

  const sampled: NumberedRow[] = [];
  walk(grid, (cells, row) => sampled.push({ cells, row }), top[top.length - 1].row);
  const footerCount = isWhole ? computedFooterCount(sampled.map(({ cells }) => cells)) : 0;
  for (const { row } of sampled.splice(sampled.length - footerCount)) footers.add(row);
  return {
    ...heading,
    sample: sampled.map(({ cells }) => cells),
    above,
    maxRows: grid.lineCount - heading.headerRow,
    forEach: (visit) => [...notices, ...walk(grid, visit)],
  };
}

/** For a matrix of ones and zeros whose header has only its corner (`index` 0), or is not there at all (-1). */
function suppliedTitles(
  rows: readonly Cells[],
  expected: ReadonlySet<string>,
  { untitled }: RowOptions,
): { titles: string[]; index: number } | undefined {
  const isTick = (text: string): boolean => /^(?:[01x]|NA)$/i.test(text);
  const holdsTicks = (cells: Cells = []): boolean =>
    filledCells(cells).length > 1 && filledCells(cells.slice(1)).every(isTick);
  const [first, second] = rows;
  const corner = cellAt(first, 0);
  const isTitled = expected.has(titleKey(corner));
  if (!untitled || corner === "" || !holdsTicks(second)) return undefined;
  if (isTitled ? filledCells(first).length > 1 : !holdsTicks(first)) return undefined;
  const names = isTitled || !columnValues(rows, 0).every(isTick) ? [isTitled ? corner : "id"] : [];
  const titles = [...names, ...second.slice(names.length).map((_, at) => untitled(at + 1))];
  return { titles, index: isTitled ? 0 : -1 };
}

function writtenTitles(cells: Cells, rows: readonly Cells[], expected: ReadonlySet<string>): string[] {
  const titles = cells.map((_, column) => cellAt(cells, column).replace(/\s+/g, " "));
  return hasRowNames(titles, rows, expected) ? ["", ...titles] : titles;
}

/** R's write.table starts every row but the header with the row's name. */
function hasRowNames(titles: Cells, rows: readonly Cells[], expected: ReadonlySet<string>): boolean {
  if (titles.includes("") || rows.some((cells) => cells.length !== titles.length + 1)) return false;
  if (rows.every((cells) => cellAt(cells, titles.length) === "")) return false;
  // After a title such as "id", the row names are R's own numbers, and the ids come second.
  const isNumbered = rows.every((cells) => /^\d+$/.test(cellAt(cells, 0)));
  return !expected.has(titleKey(titles[0])) || (isNumbered && !columnValues(rows, 1).every(isUnitMark));
}

function topRows(file: string, grid: Grid): { top: NumberedRow[]; isWhole: boolean } {
  const top: NumberedRow[] = [];
  let row = 0;
  let cellCount = 0;
  for (const batch of grid.batches()) {
    for (const cells of batch) {
      row++;
      if (cells.length > MAX_COLUMNS) throw tooLarge("columns", MAX_COLUMNS, { file, row });
      if (firstFilled(cells) === -1) continue;
      top.push({ cells, row });
      cellCount += cells.length;
      const isEnough =
        top.length === SAMPLE_ROWS || (cellCount > SAMPLE_CELLS && top.length > HEADER_SEARCH_ROWS);
      if (isEnough) return { top, isWhole: false };
    }
  }
  if (top.length > 0) return { top, isWhole: true };
  throw new InputError("empty-file", "the file is empty. It needs a header row and entries below it.", {
    file,
  });
}

function firstFilled(cells: Cells): number {
  for (let column = 0; column < cells.length; column++) if (cellAt(cells, column) !== "") return column;
  return -1;
}

type Walk = (grid: Grid, visit: (cells: Cells, row: number) => void, lastRow?: number) => Notice[];

function walker(
  heading: Heading,
  savedWidth: number,
  isAside: (cells: Cells, firstFilled: number, above: Above, row: number) => boolean,
): Walk {
  const { header, headerRow } = heading;
  const repeatsHeader = (cells: Cells): boolean =>
    header[0] === cellAt(cells, 0) && header.every((title, column) => title === cellAt(cells, column));
  return (grid, visit, lastRow = Number.POSITIVE_INFINITY) => {
    const labels: string[] = [];
    let row = 0;
    let above: Above = "entry";
    for (const batch of grid.batches()) {
      for (const cells of batch) {
        if (++row > lastRow) return [];
        if (row <= headerRow) continue;
        const first = firstFilled(cells);
        if (first === -1) above = "gap";
        else if (isAside(cells, first, above, row) || repeatsHeader(cells)) {
          labels.push(cellAt(cells, first));
          above = repeatsHeader(cells) ? "entry" : "aside";
        } else {
          if (cells.length > header.length) checkExtraCells(heading, savedWidth, cells, row);
          if (first < header.length) visit(cells, row);
          above = "entry";
        }
      }
    }
    const message = `${heading.file}: left out ${counted(labels.length, "row")} of summaries, notes or repeated titles: ${quoteList(labels)}.`;
    return labels.length === 0 ? [] : [{ code: "summary-rows", message }];
  };
}

/** A spreadsheet saves its margin too, and a remark there is harmless. Anything else may be a shifted row. */
function checkExtraCells({ file, header }: Heading, savedWidth: number, cells: Cells, row: number): void {
  for (let column = header.length; column < cells.length; column++) {
    const text = cellAt(cells, column);
    if (text === "" || (column < savedWidth && parseMark(text) === undefined)) continue;
    throw new InputError(
      "ragged-row",
      `${quote(text)} stands in column ${columnLetters(column)}, beyond the header's ${counted(header.length, "column")}. ` +
        "Remove the extra cell, give its column a title, or put quotes around a cell that holds the separator.",
      { file, row },
    );
  }
}

function titleNotices({ file, headerRow }: Heading, titleCount: number): Notice[] {
  const message = `${file}: row ${headerRow} is the header. What stands above it was taken as a title.`;
  return titleCount === 0 ? [] : [{ code: "title-rows", message }];
}
