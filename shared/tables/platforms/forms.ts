import { columnValues, parseNumber } from "../cells.ts";
import { isDescriptive, namingColumns } from "../columns.ts";
import type { Layout, Quiz } from "../responses/layout.ts";
import type { Rows } from "../rows.ts";
import { idIn, type Naming } from "../students.ts";
import { exportLayout, FRACTION, highestIn, type Question } from "./questions.ts";
import { emailColumns, incompleteQuestion, isNumber, totalColumn, withDistinctNames } from "./structure.ts";

/** After the submission's number, its start and end, and the address. */
const [MICROSOFT_EMAIL, MICROSOFT_NAME] = [3, 4];
const ASKS_FOR_ID = /\bid\b|\b(?:student|roll|candidate|registration|matric\w*) (?:number|no|code)\b/i;

/** Google Forms: each answer, then `[Score]` and `[Feedback]` after the same words. */
export function googleForms(quiz: Quiz): Layout | undefined {
  const asked = questionColumns(
    quiz,
    (question, next) =>
      next.startsWith(question) ? /^\s*\[.+\]$/.exec(next.slice(question.length))?.[0] : undefined,
    (text) => FRACTION.test(text),
  );
  if (asked.length === 0) return undefined;
  const worth = (text: string): number => parseNumber(FRACTION.exec(text)?.[2] ?? "") ?? 0;
  const questions = asked
    .map((column) => questionAt(quiz, column, Math.max(...columnValues(quiz.sample, column + 1).map(worth))))
    .filter(({ points = 0 }) => points > 0);
  return exportLayout(quiz, { platform: "Google Forms", ...form(quiz, asked, questions) });
}

/** Microsoft Forms: each answer, then `Points - ` and `Feedback - ` before the same words. No full marks. */
export function microsoftForms(quiz: Quiz): Layout | undefined {
  const asked = questionColumns(
    quiz,
    (question, next) =>
      next.endsWith(question) ? /^.*\S\s+[-–—:]\s+$/.exec(next.slice(0, -question.length))?.[0] : undefined,
    isNumber,
  );
  if (asked.length === 0) return undefined;
  const highest = highestIn(
    quiz,
    asked.map((column) => column + 1),
  );
  const isAboutStudent = (title: string): boolean => isDescriptive(title) || ASKS_FOR_ID.test(title);
  const questions = asked
    .map((column, at) => questionAt(quiz, column, highest[at]))
    .filter(({ points, title }) => points !== undefined && (points !== 0 || !isAboutStudent(title)));
  const hasAccounts = asked[0] > MICROSOFT_NAME;
  return exportLayout(quiz, {
    platform: "Microsoft Forms",
    ...form(quiz, asked, questions, hasAccounts),
    assumed: questions.map(() => true),
  });
}

function questionAt({ header }: Rows, column: number, points: number | undefined): Question {
  return { name: header[column], title: header[column], column, answer: column, mark: column + 1, points };
}

/**
 * The columns whose title the next one repeats with a tag for points. The tag is whichever stands
 * over the first scores. The feedback columns may have been deleted.
 */
function questionColumns(
  rows: Rows,
  tagOf: (question: string, next: string) => string | undefined,
  isScore: (text: string) => boolean,
): number[] {
  const { header, sample } = rows;
  const tags = header.map((title, column) =>
    title === "" ? undefined : tagOf(title, header[column + 1] ?? ""),
  );
  const tag = tags.find(
    (found, column) => found !== undefined && columnValues(sample, column + 1).some(isScore),
  );
  if (tag === undefined) return [];
  const orphan = header.findIndex(
    (title, column) => (title.startsWith(tag) || title.endsWith(tag)) && tags[column - 1] !== tag,
  );
  if (orphan !== -1) throw incompleteQuestion(rows, orphan);
  return [...header.keys()].filter((column) => tags[column] === tag);
}

/**
 * A form names its students only if it asks who they are or collects addresses. Whoever did not sign in
 * has a word such as "anonymous" for an address, and then a question that all answered comes first.
 */
function form(
  rows: Rows,
  asked: readonly number[],
  questions: readonly Question[],
  hasAccounts = false,
): Omit<Naming, "taken"> & { questions: Question[]; attempt: number; total?: number } {
  const { header, sample } = rows;
  const marked = questions.map(({ column }) => column);
  const titles = header.map((title, column) => (column > 0 && !marked.includes(column) ? title : ""));
  const isId = (text: string, column: number): boolean =>
    !hasAccounts || column !== MICROSOFT_EMAIL || text.includes("@");
  const idsIn = (columns: readonly number[]): string[] =>
    sample.map((cells) => idIn(cells, columns)).filter((id) => id !== "" && isId(id, columns[0]));
  const variety = (columns: readonly number[]): number => new Set(idsIn(columns)).size;
  const isComplete = (columns: readonly number[]): boolean => 10 * idsIn(columns).length >= 9 * sample.length;
  const unmarked = asked.filter((column) => !marked.includes(column)).map((column) => [column]);
  // A column that mostly repeats, like the class, names nobody.
  const varied = unmarked.filter((columns) => 2 * variety(columns) > sample.length && isComplete(columns));
  const ways = [
    ...varied.filter(([column]) => ASKS_FOR_ID.test(header[column])),
    ...namingColumns(titles),
    ...emailColumns(rows, asked[0]),
    ...(hasAccounts ? [[MICROSOFT_NAME]] : []),
    // Under a title that is not known, who the student is gets asked before the quiz begins.
    ...varied
      .filter(([column]) => column < marked[0])
      .sort((one, other) => variety(other) - variety(one))
      .slice(0, 1),
  ];
  const isAccount = ([column]: readonly number[]): boolean => column < asked[0];
  const isPatchy = (columns: readonly number[]): boolean =>
    isAccount(columns) && idsIn(columns).length < sample.length;
  return {
    ids: [...ways.filter((columns) => !isPatchy(columns)), ...ways.filter(isPatchy)],
    isId,
    questions: withDistinctNames(questions),
    // The first column has the submission's time or number.
    attempt: 0,
    total: totalColumn(rows, asked[0]),
  };
}
