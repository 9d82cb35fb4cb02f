import Papa from "papaparse";
import { range } from "../../numerics/statistics.ts";
import { parseLevel } from "./levels.ts";
import { findOptions, withOptions } from "./options.ts";

/** A question of a text that has no header. */
export interface Line {
  /** Where it begins, from 1. */
  readonly row: number;
  readonly id?: string;
  readonly text: string;
  /** As written, and so not always a level. */
  readonly intended?: string;
}

interface Row {
  readonly row: number;
  readonly cells: readonly string[];
}

/** "Define mass.,apply" and "Define mass; 1", but not "Find the mean of 2, 4". */
const LEVEL_AT_END = /^(.*[^\d\s]|.*\d(?=[;|\t]|, ?\p{L})) ?[,;|\t]\s?([^,;|\t]*)$/u;
const OPTION_LINE = /^\(?[A-Ha-h1-8][.):]\s/;
const FIRST_OPTION_LINE = /^(?:\(?[Aa][.):]|\(1\))\s/;
const MIN_OPTIONS = 3;
const MAX_COLUMNS = 20;
const LEVEL_TITLE = /level|intended|target|bloom|aim/i;

/**
 * Typed or pasted questions, one to a line. A level beside a question is its aim and no part of its wording, where it
 * would confirm itself. Options on the lines below a question belong to it.
 */
export function readLines(text: string): Line[] {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  const isFilled = ({ text }: Line): boolean => text !== "";
  // A word processor puts a tab after each number or letter of a list.
  const hasColumns = lines.some((line) => line.replace(OPTION_LINE, "").includes("\t"));
  const plain = lines.map((line, index) => ({ row: index + 1, text: line })).filter(isFilled);
  const found =
    (hasColumns && pastedColumns(pastedRows(text, "\t"))) || savedColumns(text) || withLevelsAtEnd(plain);
  return joinOptions(found.filter(isFilled));
}

/** Cells copied from a spreadsheet, or undefined if the tabs only indent. */
function pastedColumns(rows: readonly Row[]): Line[] | undefined {
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const columns = range(Math.min(width, MAX_COLUMNS)).map((column) =>
    rows.map(({ cells }) => cells[column] ?? ""),
  );
  const question = columns.findIndex((cells) =>
    mostly(cells, (cell) => !isLevel(cell) && /\S \S|[?？。]/.test(cell)),
  );
  if (question === -1 || columns[question].includes("")) return undefined;
  const hasOptions = columns.length - question > MIN_OPTIONS;
  // Row numbers, and options such as 2, 3 and 4, look like levels too.
  const holdsLevels = (cells: readonly string[], column: number): boolean =>
    column < question
      ? mostly(cells, isLevel) && !countsUp(cells)
      : mostly(cells, (cell) => isLevel(cell) && (!hasOptions || /\p{L}/u.test(cell)));
  const level = columns.findLastIndex(holdsLevels);
  const hasIds = question > 0 && level !== 0 && new Set(["", ...columns[0]]).size > rows.length;
  return rows.map(({ row, cells }) => {
    const options = cells.filter(
      (_, column) => column > question && column < MAX_COLUMNS && column !== level,
    );
    return {
      row,
      id: hasIds ? cells[0].replace(/[.)]$/, "") : undefined,
      text: withOptions(cells[question], options.length >= MIN_OPTIONS ? options : []),
      intended: cells[level],
    };
  });
}

/** The same saved as CSV. Prose has commas too, so every row must agree, and "the mean of 2, 4" is no table. */
function savedColumns(text: string): Line[] | undefined {
  for (const delimiter of [",", ";"]) {
    const rows = pastedRows(text, delimiter);
    if (rows.length < 2 || rows.some(({ cells }) => cells.length !== rows[0].cells.length)) continue;
    const lines = pastedColumns(rows);
    const isLevelled = ({ text, intended }: Line): boolean =>
      intended === "" || (isLevel(intended ?? "") && !/\d$/.test(text));
    if (lines?.every(isLevelled)) return lines;
  }
  return undefined;
}

/** Without empty rows and a header. */
function pastedRows(text: string, delimiter: string): Row[] {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter });
  // A question may well open with a quotation.
  const table = errors.length === 0 ? data : text.split(/\r\n?|\n/).map((line) => line.split(delimiter));
  const rows = table
    .map((cells, index) => ({ row: index + 1, cells: cells.map((cell) => cell.trim()) }))
    .filter(({ cells }) => cells.some((cell) => cell !== ""));
  return rows.length > 1 && rows[0].cells.some(isLevelTitle) ? rows.slice(1) : rows;
}

function mostly(cells: readonly string[], holds: (cell: string) => boolean): boolean {
  const filled = cells.filter((cell) => cell !== "");
  return filled.length > 0 && filled.filter(holds).length >= filled.length / 2;
}

function countsUp(cells: readonly string[]): boolean {
  return cells.every((cell, row) => Number.parseInt(cell, 10) === Number.parseInt(cells[0], 10) + row);
}

function withLevelsAtEnd(lines: readonly Line[]): readonly Line[] {
  const parts = lines.map(({ text }) => (text.length < 5000 ? LEVEL_AT_END.exec(text) : null));
  const stems = lines.filter(({ text }) => !OPTION_LINE.test(text) || /^\d/.test(text));
  const levelled = parts.filter((part) => part !== null && isLevel(part[2]));
  if (levelled.length === 0 || levelled.length < stems.length / 2) return lines;
  return lines.map((line, index) => {
    const [, text, intended] = parts[index] ?? [];
    // After a finished sentence, whatever follows was meant as a level, and a slip in it should be told.
    if (intended === undefined || !(isLevel(intended) || /[.?!"]$/.test(text))) return line;
    return {
      ...line,
      text: text.replace(/^"(.*)"$/, (_, inner: string) => inner.replaceAll('""', '"')),
      intended,
    };
  });
}

function joinOptions(lines: readonly Line[]): Line[] {
  const joined: Line[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at];
    let end = at + 1;
    if (FIRST_OPTION_LINE.test(lines[end]?.text) && !FIRST_OPTION_LINE.test(line.text)) {
      const isLetter = /^\(?[Aa]/.test(lines[end].text);
      while (OPTION_LINE.test(lines[end]?.text) && /^\(?\d/.test(lines[end].text) !== isLetter) end++;
    }
    const whole = lines
      .slice(at, end)
      .map(({ text }) => text)
      .join("\n");
    const hasOptions = end > at + 1 && findOptions(whole) !== undefined;
    joined.push(hasOptions ? { ...line, text: whole } : line);
    if (hasOptions) at = end - 1;
  }
  return joined;
}

function isLevel(cell: string): boolean {
  return parseLevel(cell) !== undefined;
}

function isLevelTitle(cell: string): boolean {
  return LEVEL_TITLE.test(cell) && !isLevel(cell) && cell.split(" ").length <= 3 && !/[.?]$/.test(cell);
}
