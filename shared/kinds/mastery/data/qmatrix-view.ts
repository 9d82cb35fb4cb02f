import type { InputError } from "../../../contracts/errors.ts";
import type { SourceFile } from "../../../contracts/files.ts";
import { ITEM_TITLES } from "../../../tables/columns.ts";
import { nameKey, titleKey } from "../../../tables/names.ts";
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
];

const USUAL_MOST_SKILLS = 15;

/** A column of a Q-matrix, or a row of a transposed one: a skill, or the items' text, key or points. */
export interface Field {
  readonly name: string;
  /** One for each item. */
  readonly values: readonly string[];
  error(item: number, code: string, problem: string): InputError;
}

/** A Q-matrix's table, whichever way round it was written. */
export interface View {
  readonly isTransposed: boolean;
  readonly items: readonly string[];
  readonly fields: readonly Field[];
}

export async function viewOf(table: Table, responses: SourceFile | undefined): Promise<View> {
  return (await hasItemsAcross(table, responses)) ? itemsAcross(table) : itemsDown(table);
}

/** Transposing a table leaves "item" in its corner, so the names themselves have the last word. */
async function hasItemsAcross(table: Table, responses: SourceFile | undefined): Promise<boolean> {
  const itemColumn = findColumn(table, ...ITEM_TITLES);
  if (itemColumn !== undefined && itemColumn > 0) return false;
  const across = table.header.slice(1);
  const down = table.rows.map(([name]) => name);
  if (itemColumn === 0 && down.length > Math.max(USUAL_MOST_SKILLS, 2 * across.length)) return false;
  const shown = responses ? await itemsShown(responses) : [];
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
