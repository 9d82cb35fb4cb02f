import { InputError, quoteList } from "../../contracts/errors.ts";
import { NOT_GIVEN, SKIPPED } from "../../contracts/responses.ts";
import { type Cells, cellAt, filledCells, parseNumber } from "../cells.ts";
import { matchesKey, sameAnswer } from "../keys.ts";
import { nameKey } from "../names.ts";
import { attemptOrder, creditOf, type Layout, UNFINISHED } from "../responses/layout.ts";
import type { Rows } from "../rows.ts";
import {
  emailColumns,
  exportNotice,
  firstValue,
  hasStrayMarks,
  identity,
  numberedGroups,
  numberedItem,
  scoreEach,
  titledIds,
} from "./structure.ts";

/** `Grade/6.00` */
const GRADE = /^\D+\/\s*\d+(?:[.,]\d+)?$/;
/** `Q. 1 /1.00` */
const QUESTION = /^\D*?(\d+)\s*\/\s*(\d+(?:[.,]\d+)?)$/;
/** Names, state, start, end and time taken always come before the grade. */
const MIN_LEADING_COLUMNS = 5;

/** Moodle's Grades report: points per question. */
export function moodleGrades(rows: Rows): Layout | undefined {
  const questions = rows.header.flatMap((title, column) => {
    const [, number, points] = QUESTION.exec(title) ?? [];
    return number ? [{ number, title, column, points: parseNumber(points) ?? 0 }] : [];
  });
  const grade = gradeColumn(rows, questions[0]?.column);
  if (grade === undefined || hasStrayMarks(rows, questions)) return undefined;
  const marked = questions.filter(({ points }) => points > 0);
  const creditIn = (cells: Cells, item: number): number => {
    const text = cellAt(cells, marked[item].column);
    const earned = parseNumber(text);
    if (earned !== undefined) return creditOf(earned, marked[item].points);
    // Words say, in the site's language, that the answer still awaits a mark.
    return isDash(text) ? SKIPPED : NOT_GIVEN;
  };
  return {
    ...attempts(rows, grade, "Moodle"),
    items: marked.map(({ number, title }) => numberedItem(number, title)),
    scoring: () =>
      scoreEach(
        marked.map(({ points }) => points),
        creditIn,
      ),
  };
}

/** Moodle's Responses report: each response, perhaps after its question and before the right answer. */
export function moodleResponses(rows: Rows): Layout | undefined {
  const { size, groups } = numberedGroups(rows.header);
  const grade = gradeColumn(rows, groups[0]?.column);
  if (grade === undefined || size > 3) return undefined;
  const sometimesAgree = ({ column }: { column: number }): boolean =>
    rows.sample.some(
      (cells) => !isDash(cellAt(cells, column)) && cellAt(cells, column) === cellAt(cells, column + 1),
    );
  const startsWithResponse = /^response/i.test(rows.header[groups[0].column]) || groups.some(sometimesAgree);
  const hasQuestion = size === 3 || (size === 2 && !startsWithResponse);
  const hasRightAnswer = size === (hasQuestion ? 3 : 2);
  const responseOf = (item: number): number => groups[item].column + Number(hasQuestion);
  const items = groups.map(({ number, column }, item) =>
    numberedItem(number, rows.header[responseOf(item)], hasQuestion ? firstValue(rows, column) : undefined),
  );
  return {
    ...attempts(rows, grade, "Moodle (responses compared as text; its Grades report is more exact)"),
    items,
    scoring: (known) => {
      const keyless = items.filter((_, item) => !hasRightAnswer && !known[item]?.key).map(({ name }) => name);
      if (keyless.length > 0) throw withoutRightAnswers(rows, keyless);
      return scoreEach(
        items.map(() => undefined),
        (cells, item) => {
          const response = cellAt(cells, responseOf(item));
          const right = hasRightAnswer ? cellAt(cells, responseOf(item) + 1) : "";
          const key = known[item]?.key;
          if (isDash(response)) return SKIPPED;
          if (!isDash(right)) return Number(sameAnswer(response, right));
          return key ? Number(matchesKey(response, key)) : NOT_GIVEN;
        },
        responseOf,
      );
    },
  };
}

function gradeColumn({ header }: Rows, firstQuestion = 0): number | undefined {
  const column = header.slice(0, firstQuestion).findLastIndex((title) => GRADE.test(title));
  // A teacher's own sheet may have such titles too, but Moodle has no column called "id".
  const isOwnSheet = header.some((title) => nameKey(title) === "id");
  return column >= MIN_LEADING_COLUMNS && !isOwnSheet ? column : undefined;
}

function isDash(text: string): boolean {
  return text === "-" || text === "";
}

function attempts(rows: Rows, grade: number, platform: string): Omit<Layout, "items" | "scoring"> {
  const [started, completed] = [grade - 3, grade - 2];
  const ways = [...emailColumns(rows, grade), ...titledIds(rows, started), [1, 0]];
  const { idColumn, idOf } = identity(ways);
  return {
    idColumn,
    notices: [exportNotice(rows, platform, ways)],
    // An average has a label, and then nothing up to the grade.
    idOf: (cells, row) => (filledCells(cells.slice(0, grade)).length > 1 ? idOf(cells, row) : undefined),
    attemptOf: (cells) =>
      isDash(cellAt(cells, grade)) && isDash(cellAt(cells, completed))
        ? UNFINISHED
        : attemptOrder(cellAt(cells, started)),
  };
}

function withoutRightAnswers({ file, headerRow }: Rows, items: readonly string[]): InputError {
  const problem = `this Moodle report has responses but no right answers for ${quoteList(items)}. Export the Grades report, or this one with "right answer" ticked, or give the Q-matrix a "key" column.`;
  return new InputError("missing-key", problem, { file, row: headerRow });
}
