import { columnValues, parseNumber } from "../cells.ts";
import { isDescriptive, namingColumns } from "../columns.ts";
import type { Layout, Quiz } from "../responses/layout.ts";
import type { Rows } from "../rows.ts";
import { idIn, type Naming } from "../students.ts";
import { exportLayout, FRACTION, highestIn, type Question } from "./questions.ts";
import { emailColumns, incompleteQuestion, isNumber, totalColumn, withDistinctNames } from "./structure.ts";

/** After the submission's number, its start and end, and the address. */
const [MICROSOFT_EMAIL, MICROSOFT_NAME] = [3, 4];
const ASKS_FOR_ID = /\bid\d?\b|\b(?:student|roll|candidate|registration|matric\w*) (?:number|no|code)\b/i;

/** Google Forms: each answer, then `[Score]` and `[Feedback]` after the same words. */
export function googleForms(quiz: Quiz): Layout | undefined {
  const asked = askedQuestions(
    quiz,
    (question, title) =>
      title.startsWith(question) ? /^\s*(\[[^[\]]+\])$/.exec(title.slice(question.length))?.[1] : undefined,
    (text) => FRACTION.test(text),
  );
  if (asked.length === 0) return undefined;
  const worth = (text: string): number => parseNumber(FRACTION.exec(text)?.[2] ?? "") ?? 0;
  const questions = asked
    .map((question) => ({
      ...question,
      points: Math.max(...columnValues(quiz.sample, question.mark).map(worth)),
    }))
    .filter(({ points }) => points > 0);
  return exportLayout(quiz, { platform: "Google Forms", ...form(quiz, asked, questions) });
}

/** Microsoft Forms: each answer, then `Points - ` and `Feedback - ` before the same words. No full marks. */
export function microsoftForms(quiz: Quiz): Layout | undefined {
  const asked = askedQuestions(
    quiz,
    (question, title) =>
      title.endsWith(question)
        ? /^(.*\S\s+[-–—:])\s+$/.exec(title.slice(0, -question.length))?.[1]
        : undefined,
    isNumber,
  );
  if (asked.length === 0) return undefined;
  const highest = highestIn(
    quiz,
    asked.map(({ mark }) => mark),
  );
  const isAboutStudent = (title: string): boolean => isDescriptive(title) || ASKS_FOR_ID.test(title);
  const questions = asked
    .map((question, at) => ({ ...question, points: highest[at] }))
    .filter(({ points, name }) => points !== undefined && (points !== 0 || !isAboutStudent(name)));
  const hasAccounts = asked[0].column > MICROSOFT_NAME;
  return exportLayout(quiz, {
    platform: "Microsoft Forms",
    ...form(quiz, asked, questions, hasAccounts),
    assumed: questions.map(() => true),
  });
}

/**
 * The questions, whose titles recur with a tag over their points. The tag is whichever stands over the first scores.
 * The feedback columns may have been deleted, or come first.
 */
function askedQuestions(
  rows: Rows,
  tagOf: (question: string, title: string) => string | undefined,
  isScore: (text: string) => boolean,
): Question[] {
  const { header, sample } = rows;
  const before = (mark: number): number[] => [mark - 1, mark - 2].filter((column) => column >= 0);
  const tagAt = (mark: number): string | undefined =>
    before(mark)
      .map((column) => header[column] && tagOf(header[column], header[mark]))
      .find(Boolean);
  const first = header.findIndex((_, mark) => tagAt(mark) && columnValues(sample, mark).some(isScore));
  const tag = first === -1 ? undefined : tagAt(first);
  if (tag === undefined) return [];
  const isPrefix = header[first].startsWith(tag);
  const marks = [...header.keys()].filter((mark) =>
    isPrefix ? header[mark].startsWith(tag) : header[mark].endsWith(tag),
  );
  return marks.map((mark, at) => {
    const words = (isPrefix ? header[mark].slice(tag.length) : header[mark].slice(0, -tag.length)).trim();
    // A workbook numbers a title that it already has, so the question "Name" becomes "Name2".
    const column = before(mark).find(
      (one) => header[one].startsWith(words) && /^\d*$/.test(header[one].slice(words.length)),
    );
    if (column === undefined) throw incompleteQuestion(rows, mark);
    // A question may be no more than a picture.
    const name = words || `Question ${at + 1}`;
    return { name, title: header[column] || name, column, answer: column, mark };
  });
}

/**
 * A form names its students only if it asks who they are or collects addresses. Whoever did not sign in
 * has a word such as "anonymous" for an address, and then a question that all answered comes first.
 */
function form(
  rows: Rows,
  all: readonly Question[],
  questions: readonly Question[],
  hasAccounts = false,
): Omit<Naming, "taken"> & { questions: Question[]; attempt: number; total?: number } {
  const { header, sample } = rows;
  const [asked, marked] = [all, questions].map((some) => some.map(({ column }) => column));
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
