import { SKIPPED } from "../../contracts/responses.ts";
import { type Cells, cellAt, columnValues, parseNumber } from "../cells.ts";
import type { Layout, Quiz } from "../responses/layout.ts";
import type { Rows } from "../rows.ts";
import { creditAt, exportLayout, type Question } from "./questions.ts";
import { followQuestions } from "./shuffled.ts";
import { columnHolds, type Group, isNumber, numberedGroups } from "./structure.ts";

const [QUESTION, ANSWER, POSSIBLE, AUTO, MANUAL] = [1, 2, 3, 4, 5];

/** Nothing, or `<Unanswered>` in any language. */
export function isUnanswered(answer: string): boolean {
  return /^(?:<\p{Lu}\p{Ll}[\p{L} ]{4,}>)?$/u.test(answer);
}

/** Blackboard's results by user: six columns per question, and perhaps more that say nothing of its mark. */
export function blackboard(quiz: Quiz): Layout | undefined {
  const { size, groups } = numberedGroups(quiz.header);
  const fits = ({ column }: Group): boolean => columnHolds(quiz, column + POSSIBLE, isNumber);
  if (
    size <= MANUAL ||
    !groups.every(fits) ||
    columnValues(quiz.sample, groups[0].column + QUESTION).every((text) => text.length < 2)
  ) {
    return undefined;
  }
  const { questions, shownIn } = followQuestions(quiz, (cells) => questionsOf(quiz, groups, cells));
  return exportLayout(quiz, {
    platform: "Blackboard",
    ids: groups[0].column > 0 ? [[0]] : [],
    questions,
    attemptOf: () => "",
    scoring: () => ({
      points: questions.map(({ points }) => points),
      score: (cells, row, record) => {
        for (const [item, { mark, answer = 0, points = 1 }] of shownIn(cells)) {
          const [credit, option] = [
            creditAt(quiz, row, mark, cellAt(cells, mark), points),
            cellAt(cells, answer),
          ];
          record(item, credit <= 0 && isUnanswered(option) ? SKIPPED : credit, option);
        }
      },
    }),
  });
}

/** The questions that one student was given for points. */
function questionsOf({ header }: Rows, groups: readonly Group[], cells: Cells): Question[] {
  const shown = groups.map(({ number, column }) => {
    const html = cellAt(cells, column + QUESTION);
    return {
      name: plainText(html) || html || `Q${number}`,
      title: header[column + QUESTION],
      aliases: [number],
      column: column + QUESTION,
      answer: column + ANSWER,
      mark: column + (cellAt(cells, column + MANUAL) === "" ? AUTO : MANUAL),
      points: parseNumber(cellAt(cells, column + POSSIBLE)) ?? 0,
    };
  });
  return shown.filter(({ points }) => points > 0);
}

/** Only layout is dropped. An image may be all that tells two questions apart. */
export function plainText(html: string): string {
  return html
    .replace(/<\/?(?:p|div|span|br|b|i|u|em|strong|font)\b[^<>]*>|&nbsp;/gi, " ")
    .replace(/\s+/g, " ")
    .trim();
}
