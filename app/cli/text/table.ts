import widthOf from "fast-string-width";
import type { Cell, Sheet } from "../../../shared/contracts/files.ts";
import { range, sum } from "../../../shared/numerics/statistics.ts";

/** Text that reads as a figure: 12, -0.5, 85%, 0.91 ± 0.02. */
const FIGURE = /^[-+−]?\d[\d.,]*%?( ± [\d.]+)?$|^–$/;
const GAP = "  ";

/** Columns under a rule. A column of figures is aligned to the right, and null is left empty. */
export function textTable(
  header: readonly string[],
  rows: readonly (readonly Cell[])[],
  maxWidth = process.stdout.columns || Number.POSITIVE_INFINITY,
): string {
  const lines = [header, ...rows].map((cells) =>
    cells.map((cell) => String(cell ?? "").replace(/\s+/g, " ")),
  );
  const widths = header.map((_, column) =>
    lines.reduce((most, cells) => Math.max(most, widthOf(cells[column])), 0),
  );
  const isFigures = header.map(
    (_, column) =>
      column > 0 && lines.slice(1).every((cells) => cells[column] === "" || FIGURE.test(cells[column])),
  );
  const padded = lines.map((cells) =>
    cells.map((text, column) => {
      const padding = " ".repeat(widths[column] - widthOf(text));
      return isFigures[column] ? padding + text : text + padding;
    }),
  );
  const ruled = padded.toSpliced(
    1,
    0,
    widths.map((width) => "─".repeat(width)),
  );
  const blockOf = (columns: readonly number[]): string =>
    ruled
      .map((cells) =>
        columns
          .map((column) => cells[column])
          .join(GAP)
          .trimEnd(),
      )
      .join("\n");
  return paragraphs(...columnBlocks(widths, maxWidth).map(blockOf));
}

/** Wrapped lines are unreadable, so columns that do not fit go below, beside the first one again. */
function columnBlocks(widths: readonly number[], maxWidth: number): number[][] {
  const blocks = [[0]];
  for (let column = 1; column < widths.length; column++) {
    const block = blocks[blocks.length - 1];
    const width = sum([...block, column].map((each) => widths[each])) + GAP.length * block.length;
    if (width > maxWidth && block.length > 1) blocks.push([0, column]);
    else block.push(column);
  }
  return blocks;
}

export function sheetText({ columns, rowCount }: Sheet): string {
  const rows = range(rowCount).map((row) =>
    columns.map(({ cell, decimals }) => {
      const value = cell(row);
      return typeof value === "number" && decimals !== undefined ? value.toFixed(decimals) : value;
    }),
  );
  return textTable(
    columns.map(({ name }) => name),
    rows,
  );
}

/** Paragraphs with a blank line between them; absent ones are left out. */
export function paragraphs(...parts: readonly (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}
