import { ensureString } from "ensure-string";
import { InputError, type Place, quote } from "../../contracts/errors.ts";
import type { Notice, SourceFile } from "../../contracts/files.ts";
import { cellAt, isMissing } from "../../tables/cells.ts";
import { ITEM_TITLES, TEXT_TITLES } from "../../tables/columns.ts";
import { tooLarge } from "../../tables/limits.ts";
import { findColumn, readIds, readTable, requireColumn, type Table } from "../../tables/table.ts";
import { LEVEL_REMEDY, parseLevel } from "./levels.ts";

export interface Question {
  readonly id: string;
  readonly text: string;
  /** The level that somebody judged it to have, from 1 to 6. */
  readonly level?: number;
  /** The level that its author aims at. That is a wish, so nothing learns from it. */
  readonly intended?: number;
}

export interface QuestionList {
  readonly questions: readonly Question[];
  readonly notices: readonly Notice[];
}

const MAX_QUESTIONS = 200_000;
const MAX_CHARACTERS = 20_000;

const QUESTION_TITLES = [...TEXT_TITLES, "questions"];
const ID_TITLES = ["id", ...ITEM_TITLES, "number", "no", "#"];
const LEVEL_TITLES = ["level", "bloom level", "bloom's level", "bloom", "cognitive level", "label"];
const INTENDED_TITLES = ["intended", "intended level", "target", "target level"];

/** A table of questions, or plain text with one on each line. */
export async function readQuestions(file: SourceFile): Promise<QuestionList> {
  const table = await questionTable(file).catch((error: unknown) => {
    const isHeaderless =
      error instanceof InputError &&
      ["missing-column", "ragged-row", "no-rows", "duplicate-column", "broken-quote"].includes(error.code);
    const lines = isHeaderless ? lineTable(file) : undefined;
    if (lines === undefined) throw error;
    return lines;
  });
  return { questions: questionsOf(table), notices: table.notices };
}

/** The same, for a pool to learn from. */
export async function readPool(file: SourceFile): Promise<QuestionList> {
  const table = await questionTable(file);
  requireColumn(table, ...LEVEL_TITLES);
  return { questions: questionsOf(table), notices: table.notices };
}

/** The judged questions of a batch. In results that were sent back, the levels are the model's own. */
export async function readJudged(file: SourceFile): Promise<Question[]> {
  const table = await questionTable(file);
  return findColumn(table, "confidence") === undefined
    ? questionsOf(table).filter(({ level }) => level !== undefined)
    : [];
}

async function questionTable(file: SourceFile): Promise<Table> {
  const table = await readTable(file, {
    expected: ["id", ...QUESTION_TITLES, ...LEVEL_TITLES, ...INTENDED_TITLES],
    // A question with nothing beside it looks like a note.
    keeps: (cells, heading) =>
      /\p{L} \S+ /u.test(cellAt(cells, findColumn(heading, ...QUESTION_TITLES) ?? -1)),
  });
  requireColumn(table, ...QUESTION_TITLES);
  return table;
}

function lineTable({ name, bytes }: SourceFile): Table | undefined {
  const lines = ensureString(bytes)
    .split(/\r\n?|\n/)
    .map((line) => line.trim());
  const rowNumbers = lines.flatMap((line, index) => (line === "" ? [] : [index + 1]));
  const rows = rowNumbers.map((row) => [lines[row - 1]]);
  const isSentence = ([line]: readonly string[]): boolean => /[.?!。？]$/.test(line);
  // Lists are often typed without full stops. Then a separator or the word "question" marks a header.
  const isPhrase = ([line]: readonly string[]): boolean =>
    line.includes(" ") && !/[,;|\t]|question/i.test(line);
  const isQuestion = (row: readonly string[]): boolean => isSentence(row) || isPhrase(row);
  if (rows.length === 0 || !isQuestion(rows[0]) || rows.filter(isQuestion).length < rows.length / 2)
    return undefined;
  const notices = [
    { code: "one-per-line", message: `${name}: there is no header, so each line was taken as a question.` },
  ];
  return { file: name, header: ["text"], headerRow: 0, rows, rowNumbers, notices };
}

function questionsOf(table: Table): Question[] {
  requireFewQuestions(table.rows.length, { file: table.file });
  const textColumn = requireColumn(table, ...QUESTION_TITLES);
  const idColumn = ID_TITLES.map((title) => findColumn(table, title)).find(
    (column) => column !== undefined && column !== textColumn,
  );
  const ids = idColumn === undefined ? undefined : readIds(table, idColumn);
  const [levelColumn, intendedColumn] = [LEVEL_TITLES, INTENDED_TITLES].map((titles) =>
    findColumn(table, ...titles),
  );
  return table.rows.map((cells, index) => {
    const placeOf = (column: number): Place => ({
      file: table.file,
      row: table.rowNumbers[index],
      column: table.header[column],
    });
    const levelAt = (column?: number): number | undefined =>
      column === undefined ? undefined : checkedLevel(cells[column], placeOf(column));
    return {
      id: ids?.[index] ?? String(index + 1),
      text: checkedText(cells[textColumn], placeOf(textColumn)),
      level: levelAt(levelColumn),
      intended: levelAt(intendedColumn),
    };
  });
}

export function requireFewQuestions(count: number, place: Place): void {
  if (count > MAX_QUESTIONS) throw tooLarge("questions", MAX_QUESTIONS, place);
}

export function checkedText(text: string, place: Place): string {
  if (text.length > MAX_CHARACTERS)
    throw tooLarge("characters", MAX_CHARACTERS, place, "Leave out the reading passage.");
  if (text.trim() === "")
    throw new InputError("missing-text", "the question is empty. Write it, or remove the row.", place);
  return text;
}

export function checkedLevel(text: string, place: Place): number | undefined {
  if (isMissing(text)) return undefined;
  const level = parseLevel(text);
  if (level === undefined)
    throw new InputError("bad-level", `${quote(text)} is not a level. ${LEVEL_REMEDY}`, place);
  return level;
}
