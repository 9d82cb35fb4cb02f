import { mean, range, round } from "../../../numerics/statistics.ts";
import type { CourseOutline } from "./card.ts";
import type { Course } from "./course.ts";
import type { ClassDraw } from "./model/fit.ts";

/** With a 95% interval: of the posterior, or for a classical fit of the bootstrap. */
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
    /** In logits, against the course's other items. Absent where it sets no new item, and in a classical fit. */
    readonly easiness: Estimate | null;
  }[];
  /** By skill, from the quiz at which each is first followed. */
  readonly transitions: readonly Transition[];
}

type Figure = (draw: ClassDraw) => number | undefined;

/** Nothing where most draws have no such figure. Without a point estimate, the value is the draws' mean. */
function estimateOf(figure: Figure, draws: readonly ClassDraw[], point?: ClassDraw): Estimate | null {
  const sorted = draws.flatMap((draw) => figure(draw) ?? []).sort((a, b) => a - b);
  const value = point ? figure(point) : mean(sorted);
  if (value === undefined || 2 * sorted.length < draws.length) return null;
  const outside = Math.floor(0.025 * sorted.length);
  const [low, high] = [
    Math.min(value, sorted[outside]),
    Math.max(value, sorted[sorted.length - 1 - outside]),
  ];
  return { value: round(value, 3), low: round(low, 3), high: round(high, 3) };
}

export function courseChecks(
  { skills, quizzes }: CourseOutline,
  course: Course,
  draws: readonly ClassDraw[],
  point?: ClassDraw,
): CourseChecks {
  const { quizItems, itemSkills, firstQuiz, studentCount, sittings } = course;
  const estimate = (figure: Figure): Estimate | null => estimateOf(figure, draws, point);
  // A rate means nothing where there is no one whom it could apply to.
  const rate = (moved: number, among: number): number | undefined =>
    among * studentCount > 0.5 ? moved / among : undefined;
  const transitionAt = (skill: number, quiz: number): Transition => {
    const at = skill * quizzes.length + quiz;
    const isTested = quizItems[quiz].some((item) => itemSkills[item].includes(skill));
    // A classical fit knows nothing of a skill at a quiz that leaves it out.
    const hasRates = quiz > firstQuiz[skill] && (isTested || !point);
    return {
      skill: skills[skill],
      quiz: quizzes[quiz].name,
      isTested,
      mastered: estimate(({ mastered }) => mastered[at]) as Estimate,
      gain: hasRates ? estimate(({ gained, mastered }) => rate(gained[at], 1 - mastered[at - 1])) : null,
      loss: hasRates ? estimate(({ lost, mastered }) => rate(lost[at], mastered[at - 1])) : null,
    };
  };
  const seen = new Set<number>();
  return {
    quizzes: quizzes.map(({ name, date }, quiz) => {
      const known = seen.size;
      for (const item of quizItems[quiz]) seen.add(item);
      return {
        name,
        date,
        students: sittings[quiz].students.length,
        items: quizItems[quiz].length,
        easiness: seen.size > known ? estimate(({ quizEasiness }) => quizEasiness?.[quiz]) : null,
      };
    }),
    transitions: firstQuiz.flatMap((first, skill) =>
      range(quizzes.length - first).map((later) => transitionAt(skill, first + later)),
    ),
  };
}
