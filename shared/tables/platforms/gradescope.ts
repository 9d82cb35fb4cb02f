import { parseNumber } from "../cells.ts";
import { isDescriptive } from "../columns.ts";
import type { Layout, Quiz } from "../responses/layout.ts";
import { exportLayout } from "./questions.ts";
import { emailColumns, hasStrayMarks, titledIds, totalColumn } from "./structure.ts";

/** `2.1: Halves (1.0 pts)` or `2.2 (1.0 pts)` */
const QUESTION = /^((\d+(?:\.\d+)*)(?::\s*(.*))?) \((\d+[.,]\d+) [^\s()]+\)$/s;
/** A name, an id, the total and the status, at the least. */
const MIN_LEADING_COLUMNS = 4;

/** Gradescope's grades: points per question. A missing submission has none. */
export function gradescope(quiz: Quiz): Layout | undefined {
  const questions = quiz.header.flatMap((title, column) => {
    const [, name, number, text, points] = QUESTION.exec(title) ?? [];
    const aliases = text ? [number, text] : [];
    return name ? [{ name, title, aliases, column, mark: column, points: parseNumber(points) ?? 0 }] : [];
  });
  const first = questions[0]?.column ?? 0;
  if (first < MIN_LEADING_COLUMNS || hasStrayMarks(quiz, questions)) return undefined;
  const emails = emailColumns(quiz, first);
  // The student's id stands just before the address.
  const beforeEmail = (emails[0]?.[0] ?? 0) - 1;
  const untitledId = beforeEmail > 0 && !isDescriptive(quiz.header[beforeEmail]) ? [[beforeEmail]] : [];
  return exportLayout(quiz, {
    platform: "Gradescope",
    ids: [...untitledId, ...titledIds(quiz, first), ...emails, [0]],
    questions: questions.filter(({ points }) => points > 0),
    total: totalColumn(quiz, first),
    notices: [{ code: "skips-as-wrong", message: `${quiz.file}: Gradescope shows a skipped item as wrong.` }],
  });
}
