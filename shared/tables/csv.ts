import Papa from "papaparse";
import { InputError } from "../contracts/errors.ts";
import type { Cells } from "./cells.ts";
import type { Grid } from "./grid.ts";
import { expectedCount, headerIndex } from "./header.ts";
import { MAX_ROW_CHARACTERS, tooLarge } from "./limits.ts";

/** The comma is last because it also occurs inside cells, so it loses a tie. */
const SEPARATORS = ["\t", ";", "|", ","];
/** Small enough for a batch's rows to die young, which keeps garbage collection cheap. */
const BATCH_CHARACTERS = 1 << 15;
const TRIAL_CHARACTERS = 1 << 18;
const TRIAL_ROWS = 50;

/** Delimited text as rows. `expected` holds title keys that the header is likely to have. */
export function csvGrid(file: string, text: string, expected: ReadonlySet<string>): Grid {
  const declared = /^"?sep=(.)"?[,;\t]*(?=[\r\n])/i.exec(text);
  const body = declared ? text.slice(declared[0].length) : text;
  const separator = declared?.[1] ?? likeliestSeparator(body, expected);
  const tight = withoutPadding(body, separator);
  return {
    lineCount: countLines(tight),
    separator,
    notices: [],
    batches: () => batchesOf(file, tight, separator),
  };
}

/** People line up columns with spaces, and type `a, "b, c"` though a quote only opens a cell straight after the separator. */
function withoutPadding(text: string, separator: string): string {
  if (separator === " ") return text.replace(/ {2,}/g, " ").replace(/^ | $/gm, "");
  if (!text.slice(0, TRIAL_CHARACTERS).includes(`${separator} "`)) return text;
  return text.replace(/"[^"]*"|([,;|\t]) (?=")/g, (found, before) =>
    before === separator ? separator : found,
  );
}

function parseRows(text: string, separator: string, moreFollows: boolean): Papa.ParseResult<string[]> {
  return new Papa.Parser({ delimiter: separator, newline: "\n" }).parse(text, 0, moreFollows);
}

function withPlainLineEnds(text: string): string {
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

function* batchesOf(file: string, text: string, separator: string): Generator<Cells[]> {
  let unfinished = "";
  let rowsRead = 0;
  for (let start = 0; start < text.length; ) {
    let end = start + Math.max(BATCH_CHARACTERS, unfinished.length);
    if (text[end - 1] === "\r" && text[end] === "\n") end++;
    const piece = unfinished + withPlainLineEnds(text.slice(start, end));
    const { data, errors, meta } = parseRows(piece, separator, end < text.length);
    const broken = errors.find(({ row = 0 }) => row < data.length)?.row;
    yield broken === undefined ? data : data.slice(0, broken);
    if (broken !== undefined) throw brokenQuote(file, rowsRead + broken + 1);
    rowsRead += data.length;
    unfinished = piece.slice(meta.cursor);
    if (unfinished.length > MAX_ROW_CHARACTERS) {
      const place = { file, row: rowsRead + 1 };
      throw tooLarge(
        "characters in a row",
        MAX_ROW_CHARACTERS,
        place,
        "Look for a quote that is never closed.",
      );
    }
    start = end;
  }
}

function brokenQuote(file: string, row: number): InputError {
  return new InputError(
    "broken-quote",
    'a cell opens with a quote (") but does not end with one. Close it, and double any quote inside it.',
    { file, row },
  );
}

/** Papa Parse's own guess is misled by title rows, decimal commas and lists inside cells. */
function likeliestSeparator(text: string, expected: ReadonlySet<string>): string {
  const start = withPlainLineEnds(text.slice(0, TRIAL_CHARACTERS).replace(/^[\r\n]+/, ""));
  const lines = start.split("\n", 4 * TRIAL_ROWS).join("\n");
  const trial = (separator: string): Cells[] =>
    parseRows(withoutPadding(lines, separator), separator, false)
      .data.filter((cells) => cells.some((cell) => cell.trim() !== ""))
      .slice(0, TRIAL_ROWS);
  const scores = SEPARATORS.map((separator) => separatorScore(trial(separator), expected));
  const best = Math.max(...scores);
  if (best > 0) return SEPARATORS[scores.indexOf(best)];
  const spaced = trial(" ");
  // R's write.table leaves the row names without a title, and quotes the others.
  const width = spaced[1]?.length ?? 0;
  const isMatrix =
    [width, width - 1].includes(spaced[0]?.length) &&
    spaced
      .slice(1)
      .every((cells) => cells.length === width && (start[0] === '"' || /^[01]|NA/.test(cells[1])));
  return width > 1 && isMatrix ? " " : SEPARATORS[0];
}

/** A separator is good when it reveals a known title, and splits many rows into equally many cells. */
function separatorScore(rows: readonly Cells[], expected: ReadonlySet<string>): number {
  const split = rows.filter((cells) => cells.length > 1);
  const header = rows[headerIndex(rows, expected)] ?? [];
  const titled = header.length > 1 && expectedCount(header, expected) > 0;
  const isOneTitledColumn = rows[0]?.length === 1 && expectedCount(rows[0], expected) > 0;
  if (!titled && isOneTitledColumn) return 0;
  const alike = split.map(({ length }) => split.filter((cells) => cells.length === length).length);
  return (titled ? 2 * TRIAL_ROWS : 0) + split.length + Math.max(0, ...alike);
}

function countLines(text: string): number {
  let count = 1;
  for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) count++;
  for (let at = text.indexOf("\r"); at !== -1; at = text.indexOf("\r", at + 1)) {
    if (text[at + 1] !== "\n") count++;
  }
  return count;
}
