import { quote } from "../../../contracts/errors.ts";
import { parseNumber } from "../../../tables/cells.ts";
import { parseMark } from "../../../tables/marks.ts";
import { cellError, type Table } from "../../../tables/table.ts";
import { EASIEST, HARDEST } from "../bank.ts";

/** The numbers that a column takes, and the same in words for the error. */
export interface Allowed {
  readonly accepts: (value: number) => boolean;
  readonly words: string;
  /** Plain numbers if absent. */
  readonly parse?: (text: string) => number | undefined;
}

export const DIFFICULTY: Allowed = {
  accepts: (value) => Number.isInteger(value) && value >= EASIEST && value <= HARDEST,
  words: "a whole number from 1 (easiest) to 5 (hardest)",
};
export const SHARE: Allowed = {
  accepts: (value) => value >= 0 && value <= 1,
  words: "a number from 0 to 1",
  parse: parseMark,
};
export const COUNT: Allowed = {
  accepts: (value) => Number.isInteger(value) && value >= 1,
  words: "a whole number from 1 up",
};

export function valueAt(table: Table, index: number, column: number, allowed: Allowed): number {
  const { accepts, words, parse = parseNumber } = allowed;
  const text = table.rows[index][column];
  const value = parse(text);
  if (value !== undefined && accepts(value)) return value;
  const found = text === "" ? "the cell is empty" : `${quote(text)} does not fit here`;
  throw cellError(table, index, column, "bad-value", `${found}. Write ${words}.`);
}
