import { NOT_GIVEN } from "../../contracts/responses.ts";
import { columnValues, parseNumber } from "../cells.ts";
import { pairedColumns } from "../points.ts";
import type { Layout, Quiz } from "../responses/layout.ts";
import { exportLayout } from "./questions.ts";
import { hasStrayMarks, titledIds, withDistinctNames } from "./structure.ts";

/** Open edX's problem grade report: points earned and possible, or words such as "Not Attempted". */
export function openEdx(quiz: Quiz): Layout | undefined {
  const pairs = pairedColumns(quiz.header);
  const owned = pairs.flatMap(({ mark, possible }) => [{ column: mark }, { column: possible }]);
  if (pairs.length === 0 || hasStrayMarks(quiz, owned)) return undefined;
  const questions = pairs.map(({ name, mark, possible }) => {
    const stated = columnValues(quiz.sample, possible).map(parseNumber);
    const points = stated.find(Boolean) ?? stated.find((worth) => worth === 0);
    return { name, title: quiz.header[mark], column: mark, mark, possible, points };
  });
  const ids = titledIds(quiz, quiz.header.length);
  return exportLayout(quiz, {
    platform: pairs[0].platform,
    ids,
    questions: withDistinctNames(questions).filter(({ points }) => points !== 0),
    word: NOT_GIVEN,
  });
}
