import { cellAt, parseNumber } from "../cells.ts";
import { isDescriptive } from "../columns.ts";
import type { Layout } from "../responses/layout.ts";
import type { Rows } from "../rows.ts";
import { shortRow } from "../table.ts";
import {
  creditAt,
  emailColumns,
  exportNotice,
  hasStrayMarks,
  identity,
  scoreEach,
  titledIds,
} from "./structure.ts";

/** `2.1: Halves (1.0 pts)` or `2.2 (1.0 pts)` */
const QUESTION = /^((\d+(?:\.\d+)*)(?::\s*(.*))?) \((\d+[.,]\d+) [^\s()]+\)$/s;
/** A name, an id, the total and the status, at the least. */
const MIN_LEADING_COLUMNS = 4;

/** Gradescope's grades: points per question. A missing submission has none. */
export function gradescope(rows: Rows): Layout | undefined {
  const questions = rows.header.flatMap((title, column) => {
    const [, name, number, text, points] = QUESTION.exec(title) ?? [];
    return name ? [{ name, number, text, title, column, points: parseNumber(points) ?? 0 }] : [];
  });
  const first = questions[0]?.column ?? 0;
  if (first < MIN_LEADING_COLUMNS || hasStrayMarks(rows, questions)) return undefined;
  const marked = questions.filter(({ points }) => points > 0);
  const emails = emailColumns(rows, first);
  // The student's id stands just before the address.
  const beforeEmail = (emails[0]?.[0] ?? 0) - 1;
  const untitledId = beforeEmail > 0 && !isDescriptive(rows.header[beforeEmail]) ? [[beforeEmail]] : [];
  const ways = [...untitledId, ...titledIds(rows, first), ...emails, [0]];
  const lastColumn = questions[questions.length - 1].column;
  return {
    ...identity(ways),
    items: marked.map(({ name, number, text, title }) => ({
      name,
      title,
      aliases: text ? [number, text] : [],
    })),
    notices: [exportNotice(rows, "Gradescope, which shows a skipped item as wrong", ways)],
    scoring: () =>
      scoreEach(
        marked.map(({ points }) => points),
        (cells, item, row) => {
          const { column, points } = marked[item];
          if (cells.length <= lastColumn && cellAt(cells, column) !== "")
            throw shortRow(rows, row, cells.length);
          return creditAt(rows, row, column, cellAt(cells, column), points);
        },
      ),
  };
}
