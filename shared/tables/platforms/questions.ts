import { type InputError, quote, quoteList } from "../../contracts/errors.ts";
import type { Notice } from "../../contracts/files.ts";
import { NOT_GIVEN, SKIPPED } from "../../contracts/responses.ts";
import { type Cells, cellAt, parseNumber } from "../cells.ts";
import {
  creditOf,
  type FileItem,
  type KnownItem,
  type Layout,
  type Quiz,
  type Scoring,
} from "../responses/layout.ts";
import type { Rows } from "../rows.ts";
import { findStudents, type Naming } from "../students.ts";
import { errorAt, shortRow } from "../table.ts";

/** An item of an export, by the columns that hold it. */
export interface Question extends FileItem {
  readonly column: number;
  /** The points earned: `1`, or `1 / 2`. */
  readonly mark: number;
  readonly answer?: number;
  /** Full marks, where each row states them. */
  readonly possible?: number;
  /** Counts of attempts. With none, a mark of 0 is no evidence. */
  readonly tries?: readonly number[];
}

/** An export with a row for each student's attempt and the same columns for each question. */
export interface Export
  extends Omit<Naming, "taken">,
    Pick<Layout, "isStudent" | "attemptOf" | "isNewestFirst" | "notices"> {
  readonly platform: string;
  readonly questions: readonly Question[];
  readonly total?: number;
  readonly attempt?: number;
  /** What a cell without points means. By default, a dash awaits its mark and a word is a fault. */
  readonly dash?: number;
  readonly word?: number;
  /** Marks are shares of the points already. */
  readonly isShare?: boolean;
  /** The questions' points are only the highest that anybody is seen to have earned. */
  readonly assumed?: readonly boolean[];
  /** Tells an answer that has 0 points only because nobody has marked it yet. */
  awaitsMark?(cells: Cells, question: Question): boolean;
  /** In place of the points in each question's `mark`. */
  scoring?: Layout["scoring"];
}

/** `1.00 / 2`, or `-- / 2` before it is marked. */
export const FRACTION = /^(\S+)\s*\/\s*([\d.,]+)$/;

export function exportLayout(quiz: Quiz, described: Export): Layout {
  const { platform, questions, total, attempt, isStudent, isNewestFirst, notices } = described;
  const roles = {
    mark: questions.map(({ column }) => column),
    answer: questions.map(({ answer }) => answer),
    points: questions.flatMap(({ mark, possible }) => [mark, possible]),
    attempt: [attempt],
    total: [total],
  };
  return {
    ...{ platform, items: questions, roles, isStudent, isNewestFirst, notices },
    students: findStudents(quiz, { ...described, taken: roles.mark, mayBeAnonymous: true }),
    attemptOf: described.attemptOf ?? (attempt === undefined ? undefined : (cells) => cellAt(cells, attempt)),
    scoring: described.scoring ?? ((known) => pointsScoring(quiz, described, known)),
  };
}

function pointsScoring(rows: Rows, described: Export, known: readonly (KnownItem | undefined)[]): Scoring {
  const { questions, assumed = [], isShare, awaitsMark } = described;
  const points = questions.map(({ points }, item) => (assumed[item] && known[item]?.points) || points || 1);
  const mayBeBlank = questions.map(({ hasPictures }, item) => known[item]?.hasPictures ?? hasPictures);
  const lastMark = Math.max(...questions.map(({ mark }) => mark));
  return {
    points,
    notices: assumptionNotices(
      rows.file,
      questions.filter((_, item) => assumed[item] && !known[item]?.points),
    ),
    score(cells, row, record) {
      for (let item = 0; item < questions.length; item++) {
        const { mark, answer, possible, tries } = questions[item];
        if (cells.length <= lastMark && answer === undefined && cellAt(cells, mark) !== "")
          throw shortRow(rows, row, cells.length);
        const worth = possible === undefined ? points[item] : parseNumber(cellAt(cells, possible));
        const credit = worth
          ? creditAt(rows, row, mark, cellAt(cells, mark), isShare ? 1 : worth, described)
          : NOT_GIVEN;
        const option = answer === undefined ? undefined : cellAt(cells, answer);
        if (credit === 0 && tries && !wasTried(cells, tries)) continue;
        if (credit === 0 && option && awaitsMark?.(cells, questions[item])) continue;
        // Platforms score a skipped question 0. Its empty answer tells it from a wrong one.
        record(
          item,
          credit === 0 && option === "" && !mayBeBlank[item] ? SKIPPED : credit,
          option || undefined,
        );
      }
    },
  };
}

export function wasTried(cells: Cells, tries: readonly number[]): boolean {
  const showsTry = (text: string): boolean => text !== "" && parseNumber(text) !== 0;
  return tries.length === 0 || tries.some((column) => showsTry(cellAt(cells, column)));
}

/** The credit for a cell of points. */
export function creditAt(
  rows: Rows,
  row: number,
  column: number,
  text: string,
  points: number,
  { dash = NOT_GIVEN, word }: Pick<Export, "dash" | "word"> = {},
): number {
  const earned = text.includes("/") ? undefined : parseNumber(text);
  if (earned !== undefined) return creditOf(earned, points);
  if (/^-*$/.test(text)) return dash;
  const [, top, bottom] = FRACTION.exec(text) ?? [];
  if (top !== undefined) return creditAt(rows, row, column, top, parseNumber(bottom) || points);
  if (word !== undefined) return word;
  throw notPoints(rows, row, column, text);
}

/** The full marks in a cell. An empty one has none. */
export function pointsAt(rows: Rows, row: number, column: number, text: string): number {
  const points = text === "" ? 0 : parseNumber(text);
  if (points === undefined) throw notPoints(rows, row, column, text);
  return points;
}

function notPoints(rows: Rows, row: number, column: number, text: string): InputError {
  const problem = `${quote(text)} is not a number of points. Correct it, or export the file again.`;
  return errorAt(rows, row, column, "bad-value", problem);
}

/** The most that any row has in each of these columns, where it has a number at all. */
export function highestIn(rows: Rows, columns: readonly number[]): (number | undefined)[] {
  const highest = columns.map((): number | undefined => undefined);
  rows.forEach((cells) => {
    columns.forEach((column, at) => {
      const earned = parseNumber(cellAt(cells, column));
      if (earned !== undefined) highest[at] = Math.max(earned, highest[at] ?? 0);
    });
  });
  return highest;
}

function assumptionNotices(file: string, assumed: readonly FileItem[]): Notice[] {
  const worthOf = ({ points }: FileItem): number => points || 1;
  const namesWorth = (worth: number): string[] =>
    assumed.filter((item) => worthOf(item) === worth).map(({ name }) => name);
  const worths = [...new Set(assumed.map(worthOf))].map(
    (worth) => `${worth} for ${quoteList(namesWorth(worth), 3)}`,
  );
  const message = `${file} does not state full marks, so the highest earned were taken: ${worths.join("; ")}. If an item is worth more, say so in the Q-matrix's "points" column.`;
  return assumed.length === 0 ? [] : [{ code: "assumed-full-marks", message }];
}
