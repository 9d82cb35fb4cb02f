import { SKIPPED } from "../../contracts/responses.ts";
import { cellAt, parseNumber } from "../cells.ts";
import { attemptOrder, type Layout } from "../responses/layout.ts";
import type { Rows } from "../rows.ts";
import {
  columnHolds,
  creditAt,
  exportNotice,
  firstValue,
  identity,
  incompleteQuestion,
  isNumber,
  scoreEach,
  titledIds,
} from "./structure.ts";

/** `70101: What is 2 + 3?` */
const QUESTION = /^(\d+):(?:\s+(.*))?$/s;

/** An anonymous survey has the section and the time alone. */
const MIN_LEADING_COLUMNS = 3;

/** Canvas's Student Analysis: each response, then its points under a title that is the full marks. */
export function canvas(rows: Rows): Layout | undefined {
  const { header } = rows;
  const questions = header.flatMap((title, column) => {
    const [, number, text] = QUESTION.exec(title) ?? [];
    const points = parseNumber(header[column + 1] ?? "");
    return number && points !== undefined ? [{ number, text, title, column, points }] : [];
  });
  const first = questions[0]?.column ?? 0;
  if (first < MIN_LEADING_COLUMNS) return undefined;
  const unpaired = header.findIndex(
    (title, column) => QUESTION.test(title) && !isNumber(header[column + 1] ?? ""),
  );
  if (unpaired !== -1) throw incompleteQuestion(rows, unpaired);

  const marked = questions.filter(({ points }) => points > 0);
  // The name, Canvas's id and the school's id come first, unless the survey was anonymous.
  const isSchoolId = /sis/i.test(header[2]) && firstValue(rows, 2) !== undefined;
  const isNamed = first > 5;
  const ways = isNamed ? [...(isSchoolId ? [[2]] : []), [1], [0]] : titledIds(rows, first);
  // The attempt's number stands just before the questions, or else the time of submission does.
  const isOrdered = columnHolds(rows, first - 1, (text) => !Number.isNaN(attemptOrder(text)));
  return {
    ...identity(ways),
    items: marked.map(({ number, text, title }) => ({
      name: title,
      title,
      text,
      aliases: [number],
    })),
    notices: [exportNotice(rows, "Canvas", ways)],
    // The newest attempt is listed first.
    attemptOf: (cells, row) => (isOrdered ? attemptOrder(cellAt(cells, first - 1)) : -row),
    scoring: () =>
      scoreEach(
        marked.map(({ points }) => points),
        (cells, item, row) => {
          const { column, points } = marked[item];
          const credit = creditAt(rows, row, column + 1, cellAt(cells, column + 1), points);
          return credit === 0 && cellAt(cells, column) === "" ? SKIPPED : credit;
        },
        (item) => marked[item].column,
      ),
  };
}
