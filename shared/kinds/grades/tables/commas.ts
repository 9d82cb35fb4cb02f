import { quote } from "../../../contracts/errors.ts";
import { cellError, type Table } from "../../../tables/table.ts";
import type { Commas } from "../card.ts";
import { markText } from "./cells.ts";
import type { MarkColumn } from "./columns.ts";
import { parseCell, tighten } from "./mark.ts";

interface CommaCell {
  readonly index: number;
  readonly column: MarkColumn;
  readonly text: string;
}

const TIGHT_COMMA = /\d,\d/;

/**
 * Whether "8,5" in this table is two marks or one, judged by the cells that can be read only one way.
 * `usual` settles a table that gives no sign. The result is "auto" when the question does not arise.
 */
export function judgeCommas(table: Table, columns: readonly MarkColumn[], usual: Commas): Commas {
  const cells = columns.flatMap((column) =>
    table.rows.flatMap((row, index) =>
      row[column.at].includes(",") && TIGHT_COMMA.test(markText(row, column))
        ? [{ index, column, text: tighten(row[column.at]) }]
        : [],
    ),
  );
  if (cells.length === 0) return "auto";
  const list = cells.find(({ text }) => mustBeList(text));
  const decimal = cells.find(({ text }) => mustBeDecimal(text));
  if (list && decimal) {
    const problem =
      `${quote(decimal.text)} has a decimal comma, but commas separate the marks ${quote(list.text)} in row ` +
      `${table.rowNumbers[list.index]}. Write decimals with a point, or separate all marks with ";".`;
    throw cellError(table, decimal.index, decimal.column.at, "ambiguous-comma", problem);
  }
  if (list || decimal) return list ? "list" : "decimal";
  if (cells.some(({ column }) => column.outOf !== undefined)) return "decimal";
  if (columns.some((column) => hasUnevenZeros(cells.filter((cell) => cell.column === column)))) return "list";
  if (cells.every(({ column }) => column.stem !== undefined)) return "decimal";
  if (usual !== "auto") return usual;
  // A spreadsheet separates cells with semicolons where the comma is decimal.
  if (table.separator === ";") return "decimal";
  const [{ index, column, text }] = cells;
  const problem =
    `the comma in ${quote(text)} could separate two marks or be a decimal comma. ` +
    'Separate marks with ";" and write decimals with a point, or train with commas set to "list" or "decimal".';
  throw cellError(table, index, column.at, "ambiguous-comma", problem);
}

/** As in "8,5,7", "7.5,8" and "8/10,7/10". */
function mustBeList(text: string): boolean {
  return parseCell(text, "decimal") === undefined && parseCell(text, "list") !== undefined;
}

/** As in "8,5; 7", "8,05", "7,5/10" and "85,5%". */
function mustBeDecimal(text: string): boolean {
  return /[;|]|[^,] [^,]|,0\d|\d,\d+[/%]/.test(text) && parseCell(text, "decimal") !== undefined;
}

/** Decimals end in a zero only when all are padded to one length, so "9,10" beside "7,8" is a list. */
function hasUnevenZeros(cells: readonly CommaCell[]): boolean {
  const endings = cells.map(({ text }) => /\d,(\d+)/.exec(text)?.[1] ?? "");
  const isUneven = endings.some((ending) => ending.length !== endings[0].length);
  return endings.some((ending) => ending === "100" || (isUneven && /\d0$/.test(ending)));
}
