import { InputError, quote, quoteList } from "../contracts/errors.ts";
import type { Notice, SourceFile } from "../contracts/files.ts";
import { type Above, asideTest, computedFooterCount } from "./asides.ts";
import { type Cells, cellAt, columnLetters } from "./cells.ts";
import type { Grid } from "./grid.ts";
import { headerIndex } from "./header.ts";
import { MAX_COLUMNS, tooLarge } from "./limits.ts";
import { parseMark } from "./marks.ts";
import { counted, titleKey } from "./names.ts";
import { openGrid } from "./open.ts";

export interface Heading {
  readonly file: string;
  readonly header: readonly string[];
  readonly headerRow: number;
}

/** A table's entries, parsed afresh on each pass so that they need not all be held. */
export interface Rows extends Heading {
  /** The first entries, from which to judge what the columns hold. */
  readonly sample: readonly Cells[];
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
  const index = headerIndex(
    top.slice(0, HEADER_SEARCH_ROWS).map(({ cells }) => cells),
    expected,
  );
  const titles = top[index].cells.map((_, column) => cellAt(top[index].cells, column).replace(/\s+/g, " "));
  const header = titles.slice(0, titles.findLastIndex((title) => title !== "") + 1);
  const heading = { file: file.name, header, headerRow: top[index].row };
  const below = top.slice(index + 1).map(({ cells }) => cells);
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
    maxRows: grid.lineCount - heading.headerRow,
    forEach: (visit) => [...grid.notices, ...titleNotices(heading, index), ...walk(grid, visit)],
  };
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
    header.every((title, column) => title === cellAt(cells, column));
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
          if (cells.length > header.length) checkOverhang(heading, savedWidth, cells, row);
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
function checkOverhang({ file, header }: Heading, savedWidth: number, cells: Cells, row: number): void {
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
