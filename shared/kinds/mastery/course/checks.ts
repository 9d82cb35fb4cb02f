import { mean, range, round } from "../../../numerics/statistics.ts";
import type { CourseOutline } from "./card.ts";
import type { Course } from "./course.ts";
import type { ClassDraw } from "./model/fit.ts";

/** A posterior mean with its 95% interval. */
export interface Estimate {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

export interface Transition {
  readonly skill: string;
  readonly quiz: string;
  readonly isTested: boolean;
  /** The share of the course's students, absent ones included. */
  readonly mastered: Estimate;
  /** Since the quiz before: the share of non-masters who learned it, and of masters who lost it. */
  readonly gain: Estimate | null;
  readonly loss: Estimate | null;
}

export interface CourseChecks {
  readonly quizzes: readonly {
    readonly name: string;
    readonly date?: string;
    readonly students: number;
    readonly items: number;
    /** In logits, against the course's other items. Absent where it sets no new item. */
    readonly easiness: Estimate | null;
  }[];
  /** By skill, from the quiz at which each is first followed. */
  readonly transitions: readonly Transition[];
}

function estimateOf(draws: readonly number[]): Estimate {
  const sorted = draws.toSorted((a, b) => a - b);
  const outside = Math.floor(0.025 * sorted.length);
  const [value, low, high] = [mean(draws), sorted[outside], sorted[sorted.length - 1 - outside]];
  return { value: round(value, 3), low: round(low, 3), high: round(high, 3) };
}

export function courseChecks(
  { skills, quizzes }: CourseOutline,
  course: Course,
  draws: readonly ClassDraw[],
): CourseChecks {
  const { quizItems, itemSkills, firstQuiz, studentCount, sittings } = course;
  // A rate means nothing where there was usually no one whom it could apply to.
  const rate = (moved: (draw: ClassDraw) => number, among: (draw: ClassDraw) => number): Estimate | null => {
    const usable = draws.filter((draw) => among(draw) * studentCount > 0.5);
    return 2 * usable.length < draws.length
      ? null
      : estimateOf(usable.map((draw) => moved(draw) / among(draw)));
  };
  const transitionAt = (skill: number, quiz: number): Transition => {
    const at = skill * quizzes.length + quiz;
    const isFirst = quiz === firstQuiz[skill];
    return {
      ...{ skill: skills[skill], quiz: quizzes[quiz].name },
      isTested: quizItems[quiz].some((item) => itemSkills[item].includes(skill)),
      mastered: estimateOf(draws.map(({ mastered }) => mastered[at])),
      gain: isFirst
        ? null
        : rate(
            ({ gained }) => gained[at],
            ({ mastered }) => 1 - mastered[at - 1],
          ),
      loss: isFirst
        ? null
        : rate(
            ({ lost }) => lost[at],
            ({ mastered }) => mastered[at - 1],
          ),
    };
  };
  const seen = new Set<number>();
  return {
    quizzes: quizzes.map(({ name, date }, quiz) => {
      const known = seen.size;
      for (const item of quizItems[quiz]) seen.add(item);
      return {
        ...{ name, date, students: sittings[quiz].students.length, items: quizItems[quiz].length },
        easiness: seen.size > known ? estimateOf(draws.map(({ quizEasiness }) => quizEasiness[quiz])) : null,
      };
    }),
    transitions: firstQuiz.flatMap((first, skill) =>
      range(quizzes.length - first).map((later) => transitionAt(skill, first + later)),
    ),
  };
}
