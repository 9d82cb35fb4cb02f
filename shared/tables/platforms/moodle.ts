import { InputError } from "../../contracts/errors.ts";
import { NOT_GIVEN, SKIPPED } from "../../contracts/responses.ts";
import { type Cells, cellAt, parseNumber } from "../cells.ts";
import { nameKey } from "../names.ts";
import type { Layout, Quiz } from "../responses/layout.ts";
import { wordingKey } from "../responses/matching.ts";
import type { Rows } from "../rows.ts";
import { isDash, textScoring } from "./moodle-text.ts";
import { type Export, exportLayout, type Question } from "./questions.ts";
import { type Followed, followQuestions } from "./shuffled.ts";
import { emailColumns, firstValue, hasStrayMarks, isNumber, numberedGroups, titledIds } from "./structure.ts";

/** `Grade/6.00` */
const GRADE = /^\D+\/\s*(\d+(?:[.,]\d+)?)$/;
/** `Q. 1 /1.00` */
const QUESTION = /^\D*?(\d+)\s*\/\s*(\d+(?:[.,]\d+)?)$/;
/** Names, state, start, end and time taken always come before the grade. */
const MIN_LEADING_COLUMNS = 5;
/** Six options can be listed in as many orders. */
const MAX_WORDINGS = 720;

/** Moodle's Grades report: points per question. Words say, in the site's language, that an answer awaits its mark. */
export function moodleGrades(quiz: Quiz): Layout | undefined {
  const questions = quiz.header.flatMap((title, column) => {
    const [, number, points] = QUESTION.exec(title) ?? [];
    return number
      ? [{ name: `Q${number}`, title, column, mark: column, points: parseNumber(points) ?? 0 }]
      : [];
  });
  const grade = gradeColumn(quiz, questions[0]?.column);
  if (grade === undefined || hasStrayMarks(quiz, questions)) return undefined;
  return exportLayout(quiz, {
    ...attempts(quiz, grade),
    questions: questions.filter(({ points }) => points > 0),
    dash: SKIPPED,
    word: NOT_GIVEN,
  });
}

/** Moodle's Responses report: each response, perhaps after its question and before the right answer. */
export function moodleResponses(quiz: Quiz): Layout | undefined {
  const { size, groups } = numberedGroups(quiz.header);
  const grade = gradeColumn(quiz, groups[0]?.column);
  if (grade === undefined || size > 3) return undefined;
  requireOneTry(quiz, grade);
  const sometimesAgree = ({ column }: { column: number }): boolean =>
    quiz.sample.some(
      (cells) => !isDash(cellAt(cells, column)) && cellAt(cells, column) === cellAt(cells, column + 1),
    );
  const startsWithResponse = /^response/i.test(quiz.header[groups[0].column]) || groups.some(sometimesAgree);
  const hasQuestion = size === 3 || (size === 2 && !startsWithResponse);
  const hasRightAnswer = size === (hasQuestion ? 3 : 2);
  const slots = groups.map(({ number, column: start }): Question => {
    const column = start + Number(hasQuestion);
    return { name: `Q${number}`, title: quiz.header[column], column, answer: column, mark: column };
  });
  if (hasRightAnswer && !hasQuestion) requireFixedPlaces(quiz, slots);
  const inPlace = [...slots.entries()];
  const { questions, shownIn } = hasQuestion
    ? byWording(quiz, slots)
    : { questions: slots, shownIn: () => inPlace };
  const keyed = questions.map((question) => {
    const isOwn = hasRightAnswer && slots.some(({ name }) => name === question.name);
    return isOwn ? { ...question, key: firstValue(quiz, question.column + 1) } : question;
  });
  const outOf = parseNumber(GRADE.exec(quiz.header[grade])?.[1] ?? "") ?? 0;
  const described = attempts(quiz, grade);
  const message = `${quiz.file}: responses were compared as text. Moodle's Grades report has the exact marks.`;
  const layout: Layout = exportLayout(quiz, {
    ...described,
    questions: keyed,
    notices: [{ code: "compared-as-text", message }],
    scoring: (known) => textScoring(quiz, { layout, shownIn, hasRightAnswer, grade, outOf }, known),
  });
  return layout;
}

/** Questions keep their numbers while each stays in its place, and are otherwise called by their words. */
function byWording(quiz: Quiz, slots: readonly Question[]): Omit<Followed, "isFixed"> {
  const names = new Map<string, string>();
  const worded = slots.map((slot) => wordingsOf(slot, names));
  const { questions, isFixed, shownIn } = followQuestions(quiz, (cells: Cells) =>
    slots
      .map(({ column }, at) => worded[at](cellAt(cells, column - 1)))
      .filter(
        ({ name, column }) =>
          name !== "-" && (cellAt(cells, column - 1) !== "" || !isDash(cellAt(cells, column))),
      ),
  );
  const numbers = new Map(slots.map(({ column, name }) => [column, name]));
  const named = questions.map((question) => {
    const name = (isFixed && numbers.get(question.column)) || question.name;
    return { ...question, name, text: isFixed && name === question.name ? undefined : question.name };
  });
  return { questions: named, shownIn };
}

/**
 * The question that a text in this slot stands for. In whatever order its options are listed it is one object, which
 * `followQuestions` tells quickly. `names` has the first wording of each question, in any slot.
 */
function wordingsOf(slot: Question, names: Map<string, string>): (text: string) => Question {
  const [byText, byName] = [new Map<string, Question>(), new Map<string, Question>()];
  return (text) => {
    const known = byText.get(text);
    if (known) return known;
    const key = wordingKey(text);
    const name = names.get(key) ?? text.replace(/\s+/g, " ");
    const question = byName.get(name) ?? { ...slot, name: name || slot.name };
    if (byText.size < MAX_WORDINGS) {
      names.set(key, name);
      byName.set(name, question);
      byText.set(text, question);
    }
    return question;
  };
}

/**
 * Without their words, random questions show only as right answers that move from place to place. A calculated
 * question's numbers may meet another's by chance, so numbers count only where everybody has the same ones.
 */
function requireFixedPlaces({ file, headerRow, sample }: Rows, slots: readonly Question[]): void {
  const rows = sample
    .map((cells) => slots.map(({ column }) => cellAt(cells, column + 1)))
    .filter((rights) => !rights.every(isDash));
  const places = slots.map(
    (_, slot) => new Set(rows.map((rights) => rights[slot]).filter((right) => !isDash(right))),
  );
  const areReordered = new Set(rows.map((rights) => String(rights.toSorted()))).size === 1;
  const changing = places.flatMap((rights) => (rights.size > 1 ? [...rights] : []));
  const comparable = changing.filter((right) => areReordered || !isNumber(right));
  if (new Set(comparable).size === comparable.length) return;
  const problem =
    'students had different questions in one place, and this report does not say which. Export it again with "question text" ticked.';
  throw new InputError("missing-column", problem, { file, row: headerRow });
}

/** A report of all tries spreads an attempt over several rows, of which only the last has a state and a grade. */
function requireOneTry({ file, headerRow, sample }: Rows, grade: number): void {
  const [state, started] = [grade - 4, grade - 3];
  const isContinued = (cells: Cells, next: Cells = []): boolean =>
    cellAt(cells, state) === "" &&
    cellAt(cells, started) !== "" &&
    [0, 1, started].every((column) => cellAt(cells, column) === cellAt(next, column));
  if (!sample.some((cells, at) => isContinued(cells, sample[at + 1]))) return;
  const problem =
    'this Moodle report has a row for every try at a question. Export it again with "Which tries" set to the last try, or export the Grades report.';
  throw new InputError("duplicate-id", problem, { file, row: headerRow });
}

function gradeColumn({ header }: Rows, firstQuestion = 0): number | undefined {
  const column = header.slice(0, firstQuestion).findLastIndex((title) => GRADE.test(title));
  // A teacher's own sheet may have such titles too, but Moodle has no column called "id".
  const isOwnSheet = header.some((title) => nameKey(title) === "id");
  return column >= MIN_LEADING_COLUMNS && !isOwnSheet ? column : undefined;
}

function attempts(rows: Rows, grade: number): Omit<Export, "questions"> {
  const [state, started, completed] = [grade - 4, grade - 3, grade - 2];
  return {
    platform: "Moodle",
    // Some sites put an address in a name's place too.
    ids: [...emailColumns(rows, grade).filter(([column]) => column > 1), ...titledIds(rows, started), [1, 0]],
    name: [1, 0],
    attempt: started,
    total: grade,
    // An average has a label, and then nothing up to the grade.
    isStudent: (cells) =>
      cellAt(cells, state) !== "" || cellAt(cells, started) !== "" || cellAt(cells, 1) !== "",
    attemptOf: (cells) =>
      isDash(cellAt(cells, grade)) && isDash(cellAt(cells, completed))
        ? undefined
        : `${cellAt(cells, started)}\t${cellAt(cells, completed)}`,
  };
}
