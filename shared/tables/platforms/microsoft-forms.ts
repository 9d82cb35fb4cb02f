import { quoteList } from "../../contracts/errors.ts";
import type { Notice } from "../../contracts/files.ts";
import { type Cells, cellAt, columnValues, parseNumber } from "../cells.ts";
import { isDescriptive } from "../columns.ts";
import type { Layout } from "../responses/layout.ts";
import type { Rows } from "../rows.ts";
import { formLayout, questionColumns } from "./forms.ts";
import { creditAt, isNumber, scoreEach, unlessSkipped } from "./structure.ts";

/** After the submission's number, its start and end, and the address. */
const NAME_COLUMN = 4;

/** Microsoft Forms: each response, then `Points - ` and `Feedback - ` before the same words. No full marks. */
export function microsoftForms(rows: Rows): Layout | undefined {
  const questions = questionColumns(rows, tagOf, (column) =>
    columnValues(rows.sample, column).some(isNumber),
  );
  if (questions.length === 0) return undefined;
  const highest = highestPoints(rows, questions);
  const marked = questions.filter(
    (column) => highest.has(column) && (highest.get(column) !== 0 || !isDescriptive(rows.header[column])),
  );
  const layout = formLayout(
    rows,
    "Microsoft Forms",
    questions,
    marked,
    questions[0] > NAME_COLUMN ? [[NAME_COLUMN]] : [],
  );
  return {
    ...layout,
    scoring: (known) => {
      const points = marked.map(
        (column, item) => Math.max(known[item]?.points ?? 0, highest.get(column) ?? 0) || 1,
      );
      const assumed = layout.items.flatMap(({ name }, item) =>
        known[item]?.points ? [] : [{ name, points: points[item] }],
      );
      const creditIn = (cells: Cells, item: number, row: number): number => {
        const column = marked[item] + 1;
        return unlessSkipped(
          cells,
          marked[item],
          creditAt(rows, row, column, cellAt(cells, column), points[item]),
        );
      };
      return scoreEach(
        points,
        creditIn,
        (item) => marked[item],
        assumed.length > 0 ? [assumptionNotice(rows.file, assumed)] : [],
      );
    },
  };
}

function tagOf(question: string, next: string): string | undefined {
  return next.endsWith(question)
    ? /^.*\S\s+[-–—:]\s+$/.exec(next.slice(0, -question.length))?.[0]
    : undefined;
}

function highestPoints(rows: Rows, questions: readonly number[]): Map<number, number> {
  const highest = new Map<number, number>();
  rows.forEach((cells) => {
    for (const column of questions) {
      const earned = parseNumber(cellAt(cells, column + 1));
      if (earned !== undefined) highest.set(column, Math.max(earned, highest.get(column) ?? 0));
    }
  });
  return highest;
}

function assumptionNotice(file: string, assumed: readonly { name: string; points: number }[]): Notice {
  const namesWorth = (worth: number): string[] =>
    assumed.filter(({ points }) => points === worth).map(({ name }) => name);
  const worths = [...new Set(assumed.map(({ points }) => points))].map(
    (worth) => `${worth} for ${quoteList(namesWorth(worth), 3)}`,
  );
  const message = `${file} does not state full marks, so the highest earned were taken: ${worths.join("; ")}. If an item is worth more, say so in the Q-matrix's "points" column.`;
  return { code: "assumed-full-marks", message };
}
