import { NOT_JUDGED } from "../../../contracts/responses.ts";
import { mean, range, sum } from "../../../numerics/statistics.ts";
import type { Prerequisites } from "../data/qmatrix.ts";
import { groupBy, listResponses, type WeightedExam } from "../model/evidence.ts";

/** What a course asks and when. It holds nothing of any student. */
export interface Syllabus {
  readonly skillCount: number;
  /** Per item of the whole course. An item that is set again is the same item. A skill may have none yet. */
  readonly itemSkills: readonly (readonly number[])[];
  readonly prerequisites?: Prerequisites;
  /** Per quiz, the course's item in each of its columns. */
  readonly quizItems: readonly (readonly number[])[];
  /** Per quiz, the time since the one before, where 1 is the usual. */
  readonly spans: readonly number[];
  /** Per skill, the quiz from which it is followed; the number of quizzes if it never is. */
  readonly firstQuiz: readonly number[];
}

/** One quiz as those who sat it answered it. */
export interface Sitting {
  readonly exam: WeightedExam;
  /** The course's student in each row. */
  readonly students: readonly number[];
}

export interface Course extends Syllabus {
  readonly studentCount: number;
  readonly sittings: readonly Sitting[];
  /** Per cell: MASTERED, NOT_MASTERED or NOT_JUDGED. */
  readonly labels: Int8Array;
}

/** A cell is one student's skill at one quiz. Cells lie by student, then skill, then quiz. */
export function cellAt({ skillCount, spans }: Syllabus, student: number, skill: number, quiz = 0): number {
  return (student * skillCount + skill) * spans.length + quiz;
}

/** Per skill, its items. */
export function itemsBySkill({
  skillCount,
  itemSkills,
}: Pick<Syllabus, "skillCount" | "itemSkills">): number[][] {
  return range(skillCount).map((skill) =>
    range(itemSkills.length).filter((item) => itemSkills[item].includes(skill)),
  );
}

/** A skill that has items is followed from the first quiz that tests or judges it, or a skill that builds on it. */
export function firstQuizzes(course: Omit<Course, "firstQuiz">): number[] {
  const { skillCount, quizItems, itemSkills, prerequisites, labels } = course;
  const own = range(skillCount).map(() => quizItems.length);
  for (let quiz = quizItems.length - 1; quiz >= 0; quiz--)
    for (const item of quizItems[quiz]) for (const skill of itemSkills[item]) own[skill] = quiz;
  const isTested = own.map((quiz) => quiz < quizItems.length);
  labels.forEach((label, cell) => {
    const skill = Math.floor(cell / quizItems.length) % skillCount;
    if (label !== NOT_JUDGED && isTested[skill]) own[skill] = Math.min(own[skill], cell % quizItems.length);
  });
  return own.map((quiz, skill) =>
    isTested[skill]
      ? Math.min(quiz, ...own.filter((_, other) => prerequisites?.[other].includes(skill)))
      : quiz,
  );
}

/** How long skills have been worked on, as shares of the term. */
export interface Ages {
  /** Skills × quizzes: since the skill's first quiz, and no further than the last that tested it. */
  readonly ofSkills: readonly (readonly number[])[];
  /** Per item: the mean of its skills' ages when it was first set. */
  readonly ofItems: readonly number[];
}

export function agesOf({ spans, quizItems, itemSkills, firstQuiz }: Syllabus): Ages {
  const times = spans.map((_, quiz) => sum(spans.slice(1, quiz + 1)) / Math.max(1, sum(spans.slice(1))));
  const ofSkills = firstQuiz.map((first, skill) => {
    const last = quizItems.findLastIndex((items) => items.some((item) => itemSkills[item].includes(skill)));
    return times.map((_, quiz) =>
      quiz > first && last > first ? times[Math.min(quiz, last)] - times[first] : 0,
    );
  });
  const ofItems: number[] = [];
  for (const [quiz, items] of quizItems.entries())
    for (const item of items) ofItems[item] ??= mean(itemSkills[item].map((skill) => ofSkills[skill][quiz]));
  return { ofSkills, ofItems };
}

/** Every response of the course that counts, with those that bear on each cell. */
export interface Evidence {
  readonly items: Int32Array;
  /** The cell of the student's first skill at the response's quiz. */
  readonly origins: Int32Array;
  readonly right: Float32Array;
  readonly wrong: Float32Array;
  /** The responses of a cell are `byCell` from `starts[cell]` up to `starts[cell + 1]`. */
  readonly starts: Int32Array;
  readonly byCell: Int32Array;
  readonly byItem: readonly Int32Array[];
}

export function evidenceOf(course: Course): Evidence {
  const lists = course.sittings.map(({ exam }) => listResponses(exam));
  const length = lists.reduce((total, list) => total + list.items.length, 0);
  const [items, origins] = [new Int32Array(length), new Int32Array(length)];
  const [right, wrong] = [new Float32Array(length), new Float32Array(length)];
  let next = 0;
  lists.forEach((list, quiz) => {
    right.set(list.right, next);
    wrong.set(list.wrong, next);
    list.items.forEach((column, at) => {
      items[next] = course.quizItems[quiz][column];
      origins[next++] = cellAt(course, course.sittings[quiz].students[list.students[at]], 0, quiz);
    });
  });
  const eachBearing = (visit: (cell: number, at: number) => void): void => {
    for (let at = 0; at < length; at++)
      for (const skill of course.itemSkills[items[at]]) visit(origins[at] + skill * lists.length, at);
  };
  const starts = new Int32Array(course.labels.length + 1);
  eachBearing((cell) => starts[cell]++);
  for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
  const byCell = new Int32Array(starts[starts.length - 1]);
  eachBearing((cell, at) => {
    byCell[--starts[cell]] = at;
  });
  return { items, origins, right, wrong, starts, byCell, byItem: groupBy(items, course.itemSkills.length) };
}
