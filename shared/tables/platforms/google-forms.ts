import { type Cells, cellAt, columnValues, parseNumber } from "../cells.ts";
import type { Layout } from "../responses/layout.ts";
import type { Rows } from "../rows.ts";
import { formLayout, questionColumns } from "./forms.ts";
import { creditAt, scoreEach, unlessSkipped } from "./structure.ts";

/** `1.00 / 2`, or `-- / 2` before it is marked. */
const SCORE = /^(\S+)\s*\/\s*([\d.,]+)$/;

/** Google Forms: each response, then `[Score]` and `[Feedback]` after the same words. */
export function googleForms(rows: Rows): Layout | undefined {
  const questions = questionColumns(rows, tagOf, (column) =>
    columnValues(rows.sample, column).some((text) => SCORE.test(text)),
  );
  if (questions.length === 0) return undefined;
  const pointsOf = (column: number): number =>
    Math.max(...rows.sample.map((cells) => scoreIn(cells, column).possible));
  const marked = questions.filter((column) => pointsOf(column) > 0);
  const points = marked.map(pointsOf);
  const creditIn = (cells: Cells, item: number, row: number): number => {
    const column = marked[item];
    const { earned, possible } = scoreIn(cells, column);
    return unlessSkipped(cells, column, creditAt(rows, row, column + 1, earned, possible || points[item]));
  };
  return {
    ...formLayout(rows, "Google Forms", questions, marked),
    scoring: () => scoreEach(points, creditIn, (item) => marked[item]),
  };
}

function tagOf(question: string, next: string): string | undefined {
  return next.startsWith(question) ? /^\s*\[.+\]$/.exec(next.slice(question.length))?.[0] : undefined;
}

function scoreIn(cells: Cells, question: number): { earned: string; possible: number } {
  const text = cellAt(cells, question + 1);
  const [, earned = text, possible = "0"] = SCORE.exec(text) ?? [];
  return { earned, possible: parseNumber(possible) ?? 0 };
}
