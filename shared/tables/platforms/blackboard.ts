import { SKIPPED } from "../../contracts/responses.ts";
import { type Cells, cellAt, columnValues, parseNumber } from "../cells.ts";
import { MAX_ITEMS, tooLarge } from "../limits.ts";
import { nameKey } from "../names.ts";
import type { FileItem, Layout } from "../responses/layout.ts";
import type { Rows } from "../rows.ts";
import {
  columnHolds,
  creditAt,
  exportNotice,
  type Group,
  identity,
  isNumber,
  numberedGroups,
  withDistinctNames,
} from "./structure.ts";

const [QUESTION, ANSWER, POSSIBLE, AUTO, MANUAL] = [1, 2, 3, 4, 5];
/** `<Unanswered>`, in any language. */
const NO_ANSWER = /^(?:<\p{Lu}\p{Ll}[\p{L} ]{4,}>)?$/u;

interface BlackboardItem extends FileItem {
  readonly column: number;
  readonly points: number;
}

/** Blackboard's results by user: six columns per question. A test may be shuffled, so its words identify a question. */
export function blackboard(rows: Rows): Layout | undefined {
  const { size, groups } = numberedGroups(rows.header);
  const fits = ({ column }: Group): boolean => columnHolds(rows, column + POSSIBLE, isNumber);
  if (
    size !== 6 ||
    !groups.every(fits) ||
    columnValues(rows.sample, groups[0].column + QUESTION).every((text) => text.length < 2)
  ) {
    return undefined;
  }
  const questionsIn = (cells: Cells): BlackboardItem[] => questionsOf(rows, groups, cells);
  const found = new Map<string, BlackboardItem>();
  let isShuffled = false;
  rows.forEach((cells) => {
    for (const question of questionsIn(cells)) {
      const earlier = found.get(nameKey(question.name)) ?? question;
      isShuffled ||= earlier.column !== question.column;
      found.set(nameKey(question.name), earlier);
    }
    if (found.size > MAX_ITEMS) throw tooLarge("items", MAX_ITEMS, { file: rows.file });
  });
  const questions = [...found.values()];
  const isFixed = !isShuffled && new Set(questions.map(({ column }) => column)).size === questions.length;
  const places = new Map([...found.keys()].map((key, item) => [key, item]));
  const ways = groups[0].column > 0 ? [[0]] : [];
  return {
    ...identity(ways),
    items: questions.map(({ name, title, aliases }) =>
      isFixed ? { name, title, aliases } : { name, title: name },
    ),
    notices: [exportNotice(rows, "Blackboard", ways)],
    attemptOf: () => Number.NaN,
    scoring: () => ({
      points: questions.map(({ points }) => points),
      score: (cells, row, record) => {
        for (const { name, column, points } of questionsIn(cells)) {
          const scored = column + (cellAt(cells, column + MANUAL) === "" ? AUTO : MANUAL);
          const credit = creditAt(rows, row, scored, cellAt(cells, scored), points);
          const isSkipped = credit <= 0 && NO_ANSWER.test(cellAt(cells, column + ANSWER));
          record(
            places.get(nameKey(name)) ?? 0,
            isSkipped ? SKIPPED : credit,
            cellAt(cells, column + ANSWER),
          );
        }
      },
    }),
  };
}

/** The questions that one student was given for points. */
function questionsOf({ header }: Rows, groups: readonly Group[], cells: Cells): BlackboardItem[] {
  const shown = groups.map(({ number, column }) => {
    const html = cellAt(cells, column + QUESTION);
    const points = parseNumber(cellAt(cells, column + POSSIBLE)) ?? 0;
    return {
      name: plainText(html) || html || `Q${number}`,
      title: header[column + QUESTION],
      aliases: [number],
      column,
      points,
    };
  });
  return withDistinctNames(shown.filter(({ points }) => points > 0));
}

/** Only layout is dropped. An image may be all that tells two questions apart. */
function plainText(html: string): string {
  return html
    .replace(/<\/?(?:p|div|span|br|b|i|u|em|strong|font)\b[^<>]*>|&nbsp;/gi, " ")
    .replace(/\s+/g, " ")
    .trim();
}
