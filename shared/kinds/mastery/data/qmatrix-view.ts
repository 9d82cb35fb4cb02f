import type { ErrorCode } from "../../../contracts/error-codes.ts";
import { InputError, quote } from "../../../contracts/errors.ts";
import type { SourceFile } from "../../../contracts/files.ts";
import { ITEM_TITLES } from "../../../tables/columns.ts";
import { counted, nameKey, titleKey } from "../../../tables/names.ts";
import type { ReadingSettings } from "../../../tables/reading.ts";
import type { FileItem } from "../../../tables/responses/layout.ts";
import { pairItems } from "../../../tables/responses/matching.ts";
import { itemsShown } from "../../../tables/responses.ts";
import { cellError, errorAt, findColumn, readIds, type Table } from "../../../tables/table.ts";

export const SKILL_TITLES = [
  "skills",
  "skill",
  "attributes",
  "attribute",
  "standards",
  "standard",
  "competency",
  "knowledgecode",
  "knowledgecodes",
  "knowledge",
  "concepts",
  "skillid",
  "skillids",
];

const USUAL_MAX_SKILLS = 15;

/** A column of a Q-matrix, or a row of a transposed one: a skill, or the items' text, key or points. */
export interface Field {
  readonly name: string;
  /** One for each item. */
  readonly values: readonly string[];
  error(item: number, code: ErrorCode, problem: string): InputError;
}

/** A Q-matrix's table, whichever way round it was written. */
export interface View {
  readonly isTransposed: boolean;
  readonly items: readonly string[];
  readonly fields: readonly Field[];
}

export interface QMatrixHints {
  /** Its item names tell which way round the Q-matrix is. It is only opened when that is in doubt. */
  readonly responses?: SourceFile;
  readonly settings?: ReadingSettings;
}

export async function viewOf(table: Table, hints: QMatrixHints): Promise<View> {
  const isUnnamed =
    table.header[0] !== "" && findColumn(table, ...ITEM_TITLES, "id") === undefined && !namesItems(table);
  if (hints.settings?.matchByPosition && hints.responses)
    return byPosition(table, isUnnamed, await shownIn(hints));
  if (isUnnamed) {
    const problem = `no column names the items; the first is ${quote(table.header[0])}. Add a column called "item", or if the rows are the items in the order of the responses, use --match-by-position.`;
    throw new InputError("missing-column", problem, {
      file: table.file,
      row: table.headerRow,
      column: "item",
    });
  }
  return (await hasItemsAcross(table, hints)) ? itemsAcross(table) : itemsDown(table);
}

async function shownIn({ responses, settings }: QMatrixHints): Promise<readonly FileItem[]> {
  return responses ? itemsShown(responses, settings) : [];
}

/** A first column of ticks or lists of skills does not, though items may be numbered 0 and 1. */
function namesItems({ header, rows }: Table): boolean {
  if (header.length === 1) return !SKILL_TITLES.includes(titleKey(header[0]));
  const names = rows.map(([name]) => name);
  const areTicks = names.every((name) => /^(?:[01x]?|true|false)$/i.test(name));
  return !areTicks || (new Set(names).size === names.length && names[0] === "0");
}

function byPosition(table: Table, isUnnamed: boolean, shown: readonly FileItem[]): View {
  const view = itemsDown(isUnnamed ? withRowNumbers(table) : table);
  // Responses with a fault show no items, and will report it themselves.
  if (shown.length === 0) return view;
  if (shown.length === view.items.length) return { ...view, items: shown.map(({ name }) => name) };
  const problem = `there are ${counted(view.items.length, "row")} for the responses' ${counted(shown.length, "item")}, so they cannot be matched by position. Give each item one row.`;
  throw new InputError("unknown-item", problem, { file: table.file });
}

function withRowNumbers(table: Table): Table {
  const rows = table.rows.map((cells, index) => [String(index + 1), ...cells]);
  return { ...table, header: ["", ...table.header], rows };
}

/** Transposing a table leaves "item" in its corner, so the names themselves have the last word. */
async function hasItemsAcross(table: Table, hints: QMatrixHints): Promise<boolean> {
  const itemColumn = findColumn(table, ...ITEM_TITLES);
  if (itemColumn !== undefined && itemColumn > 0) return false;
  const across = table.header.slice(1);
  const down = table.rows.map(([name]) => name);
  if (itemColumn === 0 && down.length > Math.max(USUAL_MAX_SKILLS, 2 * across.length)) return false;
  const shown = await shownIn(hints);
  const [inHeader, inColumn] = [across, down].map((names) => {
    const known = names.map((name) => ({ name }));
    return pairItems(shown, known).filter((place) => place !== -1).length;
  });
  if (inHeader !== inColumn) return inHeader > inColumn;
  if (SKILL_TITLES.includes(titleKey(table.header[0]))) return true;
  const isNumbered = (name: string): boolean => /\d/.test(name);
  return across.length > down.length && across.every(isNumbered) && !down.some(isNumbered);
}

function itemsDown(table: Table): View {
  const titled = findColumn(table, ...ITEM_TITLES);
  // Beside an id, or after an untitled first column, "question" is the item's text.
  const isText = titled === findColumn(table, "question");
  const itemColumn = isText
    ? (findColumn(table, "id") ?? (table.header[0] === "" ? 0 : (titled ?? 0)))
    : (titled ?? 0);
  const fields = table.header.map(
    (name, column): Field => ({
      name,
      values: table.rows.map((cells) => cells[column]),
      error: (item, code, problem) => cellError(table, item, column, code, problem),
    }),
  );
  const isRowNumbers = (column: number): boolean => column === 0 && table.header[0] === "";
  return {
    isTransposed: false,
    items: readIds(table, itemColumn, nameKey),
    fields: fields.filter((_, column) => column !== itemColumn && !isRowNumbers(column)),
  };
}

function itemsAcross(table: Table): View {
  const isUsed = (column: number): boolean =>
    table.header[column] !== "" || table.rows.some((cells) => cells[column]);
  const columns = [...table.header.keys()].filter(
    (column) => column > 0 && isUsed(column) && !/^(?:total|sum)$/i.test(table.header[column]),
  );
  const untitled = columns.find((column) => table.header[column] === "");
  if (untitled !== undefined) {
    throw errorAt(
      table,
      table.headerRow,
      untitled,
      "missing-title",
      "the item has no name. Name it, or remove it.",
    );
  }
  const fields = readIds(table, 0, nameKey).map(
    (name, index): Field => ({
      name,
      values: columns.map((column) => table.rows[index][column]),
      error: (item, code, problem) => cellError(table, index, columns[item], code, problem),
    }),
  );
  return { isTransposed: true, items: columns.map((column) => table.header[column]), fields };
}
