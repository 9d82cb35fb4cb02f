import { ensureString } from "ensure-string";
import { InputError, type Place, quote } from "../../contracts/errors.ts";
import type { Notice, SourceFile } from "../../contracts/files.ts";
import { cellAt, isMissing } from "../../tables/cells.ts";
import { ITEM_TITLES, TEXT_TITLES } from "../../tables/columns.ts";
import { tooLarge } from "../../tables/limits.ts";
import { titleKey } from "../../tables/names.ts";
import { findColumn, readIds, readTable, requireColumn, type Table } from "../../tables/table.ts";
import { LEVEL_REMEDY, parseLevel } from "./levels.ts";
import { type Line, readLines } from "./lines.ts";
import { withOptions } from "./options.ts";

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
const INTENDED_TITLES = [
  "intended",
  "intended level",
  "intended bloom level",
  "target",
  "target level",
  "aim",
];
/** "A", "Option B", "Choice 3", "Distractor 1", or one column "Options" that lists them. */
const OPTION_TITLE = /^(?:[a-h]|(?:option|choice|answer|distractor|alternative)[a-h1-8]|options|choices)$/;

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
  const lines = readLines(ensureString(bytes));
  const isSentence = (text: string): boolean => /[.?!。？]$/m.test(text) || /^(?:[^\s,;|]+ ){4}/.test(text);
  // Lists are often typed without full stops. Then a separator or the word "question" marks a header.
  const isPhrase = (text: string): boolean => text.includes(" ") && !/[,;|\t]|question/i.test(text);
  const isQuestion = ({ text, intended = "" }: Line): boolean =>
    isSentence(text) || isPhrase(text) || parseLevel(intended) !== undefined;
  if (lines.length === 0 || !isQuestion(lines[0]) || lines.filter(isQuestion).length < lines.length / 2)
    return undefined;
  const beside = lines.some(({ intended }) => intended)
    ? ", and the level beside it as the intended one"
    : "";
  const message = `${name}: there is no header, so each line was taken as a question${beside}.`;
  return {
    file: name,
    header: ["id", "text", "intended"],
    headerRow: 0,
    rows: lines.map(({ id, text, intended = "" }, index) => [id ?? String(index + 1), text, intended]),
    rowNumbers: lines.map(({ row }) => row),
    notices: [{ code: "one-per-line", message }],
  };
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
  const optionColumns = table.header
    .flatMap((title, column) => (OPTION_TITLE.test(titleKey(title)) ? [column] : []))
    .sort((a, b) => table.header[a].localeCompare(table.header[b], "en"));
  const optionsOf = (cells: readonly string[]): string[] => {
    const listed = optionColumns.length === 1 ? cells[optionColumns[0]].split(/\s*[|;\n]\s*/) : undefined;
    return listed?.length === 1 ? [] : (listed ?? optionColumns.map((column) => cells[column])).slice(0, 26);
  };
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
      text: checkedText(cells[textColumn], optionsOf(cells), placeOf(textColumn)),
      level: levelAt(levelColumn),
      intended: levelAt(intendedColumn),
    };
  });
}

export function requireFewQuestions(count: number, place: Place): void {
  if (count > MAX_QUESTIONS) throw tooLarge("questions", MAX_QUESTIONS, place);
}

/** A question with its options below it. */
export function checkedText(stem: string, options: readonly string[], place: Place): string {
  const text = withOptions(stem, options);
  if (text.length > MAX_CHARACTERS)
    throw tooLarge("characters", MAX_CHARACTERS, place, "Leave out the reading passage.");
  if (stem.trim() === "")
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
