import { range, sum } from "../../../../../numerics/statistics.ts";
import { cellAt } from "../../course.ts";
import type { Students } from "./students.ts";
import type { Normal, NormalLikelihood, Walk } from "./walk.ts";

export function drawInteractions(students: Students, normal: Normal, student: number): void {
  const { walk, precisions, pulls, values } = students.interaction;
  const { count } = students.combinations;
  for (let at = student * count; at < (student + 1) * count; at++) {
    walk.filter(precisions, pulls, at);
    walk.sample(normal, values, at);
  }
}

/** Draws the student's own walks, and leaves what the same observations say of their general one. */
export function drawOwn(
  students: Students,
  normal: Normal,
  student: number,
  visit?: (student: number, skill: number, smoothed: Walk) => void,
): void {
  const { own, general, onTheDay, quizCount } = students;
  const days = student * quizCount;
  general.precisions.fill(0, days, days + quizCount);
  general.pulls.fill(0, days, days + quizCount);
  for (const skill of students.followed) {
    const first = cellAt(students.course, student, skill);
    own.walk.filter(own.precisions, own.pulls, first);
    own.walk.sample(normal, own.values, first);
    for (let cell = first, day = days; cell < first + quizCount; cell++, day++) {
      general.precisions[day] += own.precisions[cell];
      general.pulls[day] += own.pulls[cell] + own.precisions[cell] * (onTheDay[day] - own.values[cell]);
    }
    if (!visit) continue;
    own.walk.smooth();
    visit(student, skill, own.walk);
  }
}

export function drawGeneral(students: Students, normal: Normal, student: number): void {
  const { walk, precisions, pulls, values } = students.general;
  const first = student * students.quizCount;
  walk.filter(precisions, pulls, first);
  walk.sample(normal, values, first);
  for (let day = first; day < first + students.quizCount; day++) {
    const variance = 1 / (students.draw.general.form ** -2 + precisions[day]);
    const form = variance * (pulls[day] - precisions[day] * values[day]) + Math.sqrt(variance) * normal();
    students.onTheDay[day] = values[day] + form;
  }
  redrawSplit(students, normal, student);
}

/**
 * Takes from every student's step into each quiz what `lift` adds to the items from then on, which leaves all
 * chances as they were. Without this, a large class would take thousands of sweeps to settle about 0.
 */
export function recentre(students: Students, lift: (quiz: number, steps: NormalLikelihood) => number): void {
  const { firsts, walk, values } = students.general;
  const shifts = range(students.quizCount).map((quiz) => {
    const steps = firsts.map((first) => values[first + quiz] - (quiz > 0 ? values[first + quiz - 1] : 0));
    return lift(quiz, { pull: sum(steps) / walk.steps[quiz], precision: steps.length / walk.steps[quiz] });
  });
  for (const first of firsts) {
    for (let quiz = 0, shift = 0; quiz < students.quizCount; quiz++) {
      shift += shifts[quiz];
      values[first + quiz] -= shift;
      students.onTheDay[first + quiz] -= shift;
    }
  }
}

/** The answers fix only the sum of general and own, so each step is shared out between them afresh. */
function redrawSplit(students: Students, normal: Normal, student: number): void {
  const { own, general, followed, quizCount } = students;
  const origin = cellAt(students.course, student, 0);
  for (let quiz = 0, ownBefore = 0, generalBefore = 0, shift = 0; quiz < quizCount; quiz++) {
    const day = student * quizCount + quiz;
    let ownNow = 0;
    for (let i = 0; i < followed.length; i++) ownNow += own.values[origin + followed[i] * quizCount + quiz];
    const variance = 1 / (followed.length / own.walk.steps[quiz] + 1 / general.walk.steps[quiz]);
    const pull =
      (ownNow - ownBefore) / own.walk.steps[quiz] -
      (general.values[day] - generalBefore) / general.walk.steps[quiz];
    shift += variance * pull + Math.sqrt(variance) * normal();
    ownBefore = ownNow;
    generalBefore = general.values[day];
    general.values[day] += shift;
    students.onTheDay[day] += shift;
    for (let i = 0; i < followed.length; i++) own.values[origin + followed[i] * quizCount + quiz] -= shift;
  }
}
