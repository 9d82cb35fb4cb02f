import Papa from "papaparse";
import { InputError } from "../contracts/errors.ts";
import type { Cells } from "./cells.ts";
import type { Grid } from "./grid.ts";
import { expectedCount, headerIndex } from "./header.ts";
import { MAX_ROW_CHARACTERS, tooLarge } from "./limits.ts";
import { splitPlainLines } from "./split.ts";

/** The comma is last because it also occurs inside cells, so it loses a tie. */
const SEPARATORS = ["\t", ";", "|", ","];
/** Small enough for a batch's rows to die young, which keeps garbage collection cheap. */
const BATCH_CHARACTERS = 1 << 15;
const TRIAL_CHARACTERS = 1 << 18;
const TRIAL_ROWS = 50;

/** A file's text, cut anywhere. It can be gone through again. */
export type Pieces = Iterable<string>;

/** Delimited text as rows. `expected` holds title keys that the header is likely to have. */
export function csvGrid(file: string, pieces: Pieces, expected: ReadonlySet<string>): Grid {
  const opening = startOf(pieces, TRIAL_CHARACTERS);
  const [declaration = "", declared] = /^"?sep=(.)"?[,;\t]*(?=[\r\n])/i.exec(opening) ?? [];
  const separator = declared ?? likeliestSeparator(opening, expected);
  const isPlain = !declared && !isLoose(opening, separator);
  const body = isPlain ? pieces : [withoutPadding([...pieces].join("").slice(declaration.length), separator)];
  return {
    lineCount: countLines(body),
    separator,
    notices: [],
    batches: () => batchesOf(file, body, separator),
  };
}

export function startOf(pieces: Pieces, length: number): string {
  let start = "";
  for (const piece of pieces) {
    start += piece.slice(0, length - start.length);
    if (start.length === length) break;
  }
  return start;
}

/** People line up columns with spaces, and type `a, "b, c"` though a quote only opens a cell straight after the separator. */
function isLoose(text: string, separator: string): boolean {
  return separator === " " || text.slice(0, TRIAL_CHARACTERS).includes(`${separator} "`);
}

function withoutPadding(text: string, separator: string): string {
  if (!isLoose(text, separator)) return text;
  if (separator === " ") return text.replace(/ {2,}/g, " ").replace(/^ | $/gm, "");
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

/** The text in lengths of a batch or less, in none of which a CRLF is parted. */
function* shortPieces(pieces: Pieces): Generator<string> {
  let endsInReturn = false;
  for (const piece of pieces) {
    for (let start = 0; start < piece.length; start += BATCH_CHARACTERS) {
      const end = Math.min(piece.length, start + BATCH_CHARACTERS);
      yield piece.slice(endsInReturn && piece[start] === "\n" ? start + 1 : start, end);
      endsInReturn = piece[end - 1] === "\r";
    }
  }
}

function* batchesOf(file: string, pieces: Pieces, separator: string): Generator<Cells[]> {
  let [unfinished, retryLength, rowsRead] = ["", 0, 0];
  function* finishedRows(moreFollows: boolean): Generator<Cells[]> {
    const plain = moreFollows ? splitPlainLines(unfinished, separator) : undefined;
    const { data, errors, meta } = plain
      ? { data: plain, errors: [], meta: { cursor: unfinished.lastIndexOf("\n") + 1 } }
      : parseRows(unfinished, separator, moreFollows);
    const broken = errors.find(({ row = 0 }) => row < data.length)?.row;
    yield broken === undefined ? data : data.slice(0, broken);
    if (broken !== undefined) throw brokenQuote(file, rowsRead + broken + 1);
    rowsRead += data.length;
    unfinished = unfinished.slice(meta.cursor);
  }
  for (const piece of shortPieces(pieces)) {
    unfinished += withPlainLineEnds(piece);
    // A long row is tried again only at twice the length, or it would take quadratic time.
    if (unfinished.length < retryLength) continue;
    yield* finishedRows(true);
    retryLength = 2 * unfinished.length;
    if (unfinished.length > MAX_ROW_CHARACTERS) {
      const remedy = "Look for a quote that is never closed.";
      throw tooLarge("characters in a row", MAX_ROW_CHARACTERS, { file, row: rowsRead + 1 }, remedy);
    }
  }
  // The last line end opens one more, empty line.
  yield* unfinished === "" ? [[[""]]] : finishedRows(false);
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

function countLines(pieces: Pieces): number {
  let count = 1;
  for (const text of shortPieces(pieces)) {
    for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) count++;
    for (let at = text.indexOf("\r"); at !== -1; at = text.indexOf("\r", at + 1)) {
      if (text[at + 1] !== "\n") count++;
    }
  }
  return count;
}
