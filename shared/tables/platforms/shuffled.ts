import type { Cells } from "../cells.ts";
import { MAX_ITEMS, tooLarge } from "../limits.ts";
import type { Quiz } from "../responses/layout.ts";
import { wordingKey } from "../responses/matching.ts";
import type { Question } from "./questions.ts";
import { withDistinctNames } from "./structure.ts";

/** The questions of a test in which each student may have had others, or the same in another order. */
export interface Followed {
  readonly questions: readonly Question[];
  /** Whether every question has its own columns, so that its number can name it. */
  readonly isFixed: boolean;
  /** One student's questions, each with its place in `questions`. */
  shownIn(cells: Cells): readonly [number, Question][];
}

/**
 * Follows questions by their words, which `questionsIn` gives as their names. Wordings that differ only in their
 * numbers, and keep to one place, are one calculated question, unless the Q-matrix tells them apart.
 */
export function followQuestions(quiz: Quiz, questionsIn: (cells: Cells) => Question[]): Followed {
  const keys = new Map<string, string>();
  const keyOf = ({ name }: Question): string => {
    const key = keys.get(name) ?? wordingKey(name);
    if (keys.size < MAX_ITEMS) keys.set(name, key);
    return key;
  };
  const found = new Map<string, Question>();
  const firsts = new Map<number, Question>();
  const known = new Set(quiz.known.map(({ name, text }) => wordingKey(text ?? name)));
  const pattern = (question: Question): string => keyOf(question).replace(/-?\d[\d.,]*/g, "0");
  let isFixed = true;
  const note = unlessRepeated((shown) => {
    for (const question of withDistinctNames(shown)) {
      const [key, first] = [keyOf(question), firsts.get(question.column) ?? question];
      const earlier = found.get(key);
      firsts.set(question.column, first);
      if (earlier) isFixed &&= earlier.column === question.column;
      else {
        const isRival = key !== keyOf(first) && known.has(key) && known.has(keyOf(first));
        isFixed &&= pattern(question) === pattern(first) && !isRival;
        if (found.size <= MAX_ITEMS) found.set(key, question);
      }
    }
    if (!isFixed && found.size > MAX_ITEMS) throw tooLarge("items", MAX_ITEMS, { file: quiz.file });
  });
  quiz.forEach((cells) => {
    note(questionsIn(cells));
  });
  const questions = isFixed ? [...firsts.values()].sort((a, b) => a.column - b.column) : [...found.values()];
  const placeKey = (question: Question): string | number => (isFixed ? question.column : keyOf(question));
  const places = new Map(questions.map((question, item) => [placeKey(question), item]));
  const place = unlessRepeated((shown) =>
    withDistinctNames(shown).map((question): [number, Question] => [
      places.get(placeKey(question)) ?? 0,
      question,
    ]),
  );
  return {
    isFixed,
    questions: isFixed ? questions : questions.map((one) => ({ ...one, title: one.name, aliases: [] })),
    shownIn: (cells) => place(questionsIn(cells)),
  };
}

/** Most students have the very questions of the row before, and then the same result. */
function unlessRepeated<Result>(work: (shown: Question[]) => Result): (shown: Question[]) => Result {
  let last: { shown: Question[]; result: Result } | undefined;
  return (shown) => {
    if (last?.shown.length !== shown.length || last.shown.some((question, at) => question !== shown[at]))
      last = { shown, result: work(shown) };
    return last.result;
  };
}
