import Papa from "papaparse";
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

/** "Define mass.,apply" and "Define mass; 1", but not "Find the mean of 2, 4". */
const LEVEL_AT_END = /^(.*[^\d\s]|.*\d(?=[;|]|, ?\p{L}))\s?[,;|]\s?([^,;|]*)$/u;
const OPTION_LINE = /^\(?[A-Ha-h1-8][.):]\s/;
const FIRST_OPTION_LINE = /^(?:\(?[Aa][.):]|\(1\))\s/;
const LEVEL_TITLE = /level|intended|target|bloom|aim/i;

/**
 * Typed or pasted questions, one to a line. A level beside a question is its aim and no part of its wording, where it
 * would confirm itself. Options on the lines below a question belong to it.
 */
export function readLines(text: string): Line[] {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  const isFilled = ({ text }: Line): boolean => text !== "";
  const tabbed = lines.filter((line) => line.includes("\t") && !OPTION_LINE.test(line)).length;
  const plain = lines.map((line, index) => ({ row: index + 1, text: line })).filter(isFilled);
  const found = (tabbed > 0 && pastedColumns(text)) || withLevelsAtEnd(plain);
  return joinOptions(found.filter(isFilled));
}

/** Cells copied from a spreadsheet, or undefined if the tabs only indent. */
function pastedColumns(text: string): Line[] | undefined {
  const quoted = Papa.parse<string[]>(text, { delimiter: "\t" });
  // A question may well open with a quotation.
  const table =
    quoted.errors.length === 0 ? quoted.data : text.split(/\r\n?|\n/).map((line) => line.split("\t"));
  const all = table
    .map((cells, index) => ({ row: index + 1, cells: cells.map((cell) => cell.trim()) }))
    .filter(({ cells }) => cells.some((cell) => cell !== ""));
  const hasHeader = all.length > 1 && all[0].cells.some((cell) => isLevelTitle(cell));
  const rows = all.slice(Number(hasHeader));
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const columns = Array.from({ length: width }, (_, column) => rows.map(({ cells }) => cells[column] ?? ""));
  const mostly = (holds: (cell: string) => boolean) => (cells: readonly string[]) => {
    const filled = cells.filter((cell) => cell !== "");
    return filled.length > 0 && filled.filter(holds).length >= filled.length / 2;
  };
  const question = columns.findIndex(mostly((cell) => !isLevel(cell) && /\S \S|[?？。]/.test(cell)));
  if (question === -1 || columns[question].includes("")) return undefined;
  const countsUp = (cells: readonly string[]): boolean =>
    cells.every((cell, row) => Number.parseInt(cell, 10) === Number.parseInt(cells[0], 10) + row);
  // Options such as 2, 3, 4 and 5 look like levels, but come several at a time.
  const after = columns.slice(question + 1);
  const areOptions =
    after.length > 2 && !mostly((cell) => /\p{L}/u.test(cell) && isLevel(cell))(after[after.length - 1]);
  const level = columns.findLastIndex(
    (cells, column) => (column < question ? !countsUp(cells) : !areOptions) && mostly(isLevel)(cells),
  );
  const hasIds = question > 0 && level !== 0 && new Set(["", ...columns[0]]).size > rows.length;
  return rows.map(({ row, cells }) => {
    const others = cells.filter((_, column) => column > question && column !== level);
    return {
      row,
      id: hasIds ? cells[0].replace(/[.)]$/, "") : undefined,
      text: withOptions(cells[question], after.length > 2 ? others : []),
      intended: cells[level],
    };
  });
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
