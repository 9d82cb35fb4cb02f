import { cellAt, columnValues } from "../cells.ts";
import { namingColumns } from "../columns.ts";
import { attemptOrder, type Layout } from "../responses/layout.ts";
import type { Rows } from "../rows.ts";
import { idIn } from "../students.ts";
import { emailColumns, exportNotice, identity, incompleteQuestion, withDistinctNames } from "./structure.ts";

/**
 * The columns whose title the next one repeats with a tag for points. The tag is whichever stands
 * over the first scores. The feedback columns may have been deleted.
 */
export function questionColumns(
  rows: Rows,
  tagOf: (question: string, next: string) => string | undefined,
  holdsScores: (column: number) => boolean,
): number[] {
  const { header } = rows;
  const tags = header.map((title, column) =>
    title === "" ? undefined : tagOf(title, header[column + 1] ?? ""),
  );
  const tag = tags.find((found, column) => found !== undefined && holdsScores(column + 1));
  if (tag === undefined) return [];
  const orphan = header.findIndex(
    (title, column) => (title.startsWith(tag) || title.endsWith(tag)) && tags[column - 1] !== tag,
  );
  if (orphan !== -1) throw incompleteQuestion(rows, orphan);
  return [...header.keys()].filter((column) => tags[column] === tag);
}

/** What Google's and Microsoft's forms share. `marked` are the questions that carry points. */
export function formLayout(
  rows: Rows,
  platform: string,
  questions: readonly number[],
  marked: readonly number[],
  builtInNames: number[][] = [],
): Omit<Layout, "scoring"> {
  const ways = respondents(rows, questions, marked, builtInNames);
  const titles = marked.map((column) => rows.header[column]);
  return {
    ...identity(ways),
    items: withDistinctNames(titles.map((title) => ({ name: title, title }))),
    notices: [exportNotice(rows, platform, ways)],
    // The first column has the submission's time or number.
    attemptOf: (cells) => attemptOrder(cellAt(cells, 0)),
  };
}

/**
 * A form names its students only if it asks who they are or collects addresses. A column that mostly
 * repeats, like the class or "anonymous", names nobody.
 */
function respondents(
  rows: Rows,
  questions: readonly number[],
  marked: readonly number[],
  builtIn: number[][],
): number[][] {
  const titles = rows.header.map((title, column) => (column > 0 && !marked.includes(column) ? title : ""));
  const variety = (columns: readonly number[]): number =>
    new Set(
      rows.sample
        .map((cells) => idIn(cells, columns))
        .filter((id) => id !== "" && !/^an[oó]n[iy]m/i.test(id)),
    ).size;
  const titled = [...namingColumns(titles), ...emailColumns(rows, questions[0]), ...builtIn].filter(
    (columns) => variety(columns) > 0,
  );
  // Under a title that is not known, who the student is gets asked before the quiz begins.
  const others = questions
    .filter((column) => column < marked[0])
    .map((column) => [column])
    .filter(
      (columns) =>
        2 * variety(columns) > rows.sample.length &&
        10 * columnValues(rows.sample, columns[0]).length >= 9 * rows.sample.length,
    )
    .sort((one, other) => variety(other) - variety(one));
  return [...titled, ...others.slice(0, 1)];
}
