import { sum } from "../../numerics/statistics.ts";
import { cellAt, parseNumber } from "../cells.ts";
import { titleKey } from "../names.ts";
import type { Layout, Quiz } from "../responses/layout.ts";
import type { Rows } from "../rows.ts";
import { findColumn } from "../table.ts";
import { unmarkedEssays } from "./canvas-essays.ts";
import { exportLayout, highestIn, type Question } from "./questions.ts";
import { firstValue, incompleteQuestion, isNumber, titledIds, withDistinctNames } from "./structure.ts";

/** `70101: What is 2 + 3?` */
const QUESTION = /^(\d+):(?:\s+(.*))?$/s;

/** A status in New Quizzes. */
const NOT_MARKED = /(?:not.?|un)graded|needs|waiting|pending/i;

/** An anonymous survey has the section and the time alone. */
const MIN_LEADING_COLUMNS = 3;

/** Classic Quizzes' Student Analysis: each answer, then its points under a title that is the full marks. */
export function canvas(quiz: Quiz): Layout | undefined {
  const { header } = quiz;
  const questions = header.flatMap((title, column) => {
    const [, number, text] = QUESTION.exec(title) ?? [];
    const points = parseNumber(header[column + 1] ?? "");
    const question = {
      name: title,
      title,
      text,
      aliases: [number],
      column,
      answer: column,
      mark: column + 1,
    };
    return number && points !== undefined ? [{ ...question, points }] : [];
  });
  const first = questions[0]?.column ?? 0;
  if (first < MIN_LEADING_COLUMNS) return undefined;
  const unpaired = header.findIndex(
    (title, column) => QUESTION.test(title) && !isNumber(header[column + 1] ?? ""),
  );
  if (unpaired !== -1) throw incompleteQuestion(quiz, unpaired);
  const [last, end] = [header.length - 1, questions[questions.length - 1].mark];
  const marked = questions.filter(({ points }) => points > 0);
  return exportLayout(quiz, {
    platform: "Canvas",
    // The name, Canvas's id and the school's id come first, unless the survey was anonymous.
    ...(first > 5
      ? { ids: [/sis/i.test(header[2]) ? [2] : [], [1], [0]], name: [0] }
      : { ids: titledIds(quiz, first) }),
    questions: withPictures(quiz, marked),
    // The counts of correct and incorrect answers stand before the score.
    ...(last === end + 3 && unmarkedEssays(quiz, marked, end + 1)),
    // The attempt's number stands just before the questions, or else the time of submission does.
    attempt: first - 1,
    isNewestFirst: true,
    total: last > end ? last : undefined,
  });
}

/** Canvas writes nothing for an option that is a picture. It shows when an empty answer earns points, or all are empty. */
function withPictures(rows: Rows, questions: readonly Question[]): Question[] {
  return questions.map((question) => {
    const { answer = 0, mark } = question;
    const blanks = rows.sample.filter((cells) => cellAt(cells, answer) === "");
    const earned = blanks.some((cells) => (parseNumber(cellAt(cells, mark)) ?? 0) > 0);
    const isNeverWritten = blanks.length === rows.sample.length && blanks.length > 2;
    return { ...question, hasPictures: earned || isNeverWritten };
  });
}

/** New Quizzes' Student Analysis: for each item its id, its type, the answer under the question, the points and a status. */
export function canvasNewQuizzes(quiz: Quiz): Layout | undefined {
  const { header } = quiz;
  // R and pandas number the titles that repeat.
  const keys = header.map((title) => titleKey(title).replace(/\d+$/, ""));
  const starts = [...keys.keys()].filter(
    (column) => keys[column] === "itemid" && keys[column + 1] === "itemtype",
  );
  const hasPoints = (start: number): boolean => keys[start + 3] === "earnedpoints";
  if (!starts.some(hasPoints)) return undefined;
  const broken = starts.find((start) => !hasPoints(start));
  if (broken !== undefined) throw incompleteQuestion(quiz, broken);
  const marks = starts.map((column) => column + 3);
  const { points, assumed } = fullMarks(quiz, marks);
  const questions = starts.map((start, item) => {
    const [number, title, column] = [firstValue(quiz, start), header[start + 2], start + 2];
    const name = [number, title].filter(Boolean).join(": ");
    const aliases = number ? [number] : [];
    return {
      name,
      title,
      text: title,
      aliases,
      column,
      answer: column,
      mark: marks[item],
      points: points[item],
    };
  });
  return exportLayout(quiz, {
    platform: "Canvas New Quizzes",
    ids: ["sis id", "id", "name"].map((title) => [findColumn(quiz, title) ?? []].flat()),
    questions: withDistinctNames(questions),
    assumed,
    awaitsMark: (cells, { mark }) => NOT_MARKED.test(cellAt(cells, mark + 1)),
    attempt: findColumn(quiz, "attempt", "submitted"),
    total: findColumn(quiz, "overall score"),
  });
}

/**
 * No item states its full marks. They show in any points for a single choice, and in a row that counts as many right
 * answers as it has items with points. What is left of the quiz's total belongs to the one item that shows none.
 */
function fullMarks(rows: Rows, marks: readonly number[]): { points: number[]; assumed: boolean[] } {
  const numberIn = (cells: readonly string[], column = -1): number => parseNumber(cellAt(cells, column)) ?? 0;
  const points = highestIn(rows, marks).map((highest) => highest ?? 0);
  const [correct, possible] = ["number of correct", "points possible"].map((title) =>
    findColumn(rows, title),
  );
  const clean = rows.sample.filter(
    (cells) => marks.filter((mark) => numberIn(cells, mark) > 0).length === numberIn(cells, correct),
  );
  const isAllOrNothing = (mark: number): boolean =>
    /^(?:choice|true-false|numeric)$/.test(firstValue(rows, mark - 2) ?? "");
  const assumed = marks.map(
    (mark) => !(isAllOrNothing(mark) ? rows.sample : clean).some((cells) => numberIn(cells, mark) > 0),
  );
  const left = Math.max(...rows.sample.map((cells) => numberIn(cells, possible))) - sum(points);
  const open = assumed.indexOf(true);
  if (left > 0 && open !== -1 && open === assumed.lastIndexOf(true)) points[open] += left;
  else if (left !== 0 || points.includes(0)) return { points, assumed };
  return { points, assumed: [] };
}
