// Each answer is replaced by a normal observation. With ℓ its log-likelihood at the logit η, and τ ≥ −ℓ″, the
// observation has the precision τ and the pull z ~ N(τη + ℓ′, τ + ℓ″). These are the first two moments of the exact
// augmentation, so the step is approximate, but it takes partial credit and is smooth in its random numbers.
// Given the pulls, the skills are independent and every walk can be drawn whole.

import { MASTERED, NOT_JUDGED } from "../../../../../contracts/responses.ts";
import { cellAt } from "../../course.ts";
import { binOf, LABEL_SLOPE } from "./model.ts";
import type { Students } from "./students.ts";
import type { Normal, NormalLikelihood } from "./walk.ts";

/** No answer's log-likelihood bends down more than this, per squared logit. */
const MAX_CURVATURE = 0.25;

/** Turns the student's answers and labels into observations of their own walks. */
export function observeOwn(students: Students, normal: Normal, student: number): void {
  const { course, quizCount } = students;
  const { precisions, pulls, values } = students.own;
  const [first, end] = [cellAt(course, student, 0), cellAt(course, student + 1, 0)];
  precisions.fill(0, first, end);
  pulls.fill(0, first, end);
  for (const response of students.byStudent[student]) observeResponse(students, normal, response);
  for (const skill of students.followed) {
    for (let quiz = 0, cell = cellAt(course, student, skill); quiz < quizCount; quiz++, cell++) {
      if (course.labels[cell] !== NOT_JUDGED) {
        const bin = binOf(LABEL_SLOPE * students.marginAt(student, skill, quiz, students.onTheDay));
        const at = 4 * bin + (course.labels[cell] === MASTERED ? 0 : 2);
        const noise = Math.sqrt(Math.max(0, MAX_CURVATURE + students.labelDerivatives[at + 1]));
        precisions[cell] += MAX_CURVATURE * LABEL_SLOPE ** 2;
        pulls[cell] += LABEL_SLOPE * (students.labelDerivatives[at] + noise * normal());
      }
      pulls[cell] += precisions[cell] * values[cell];
    }
  }
}

export function observeInteractions(students: Students, normal: Normal, student: number): void {
  const { precisions, pulls, values } = students.interaction;
  const { count } = students.combinations;
  precisions.fill(0, student * count, (student + 1) * count);
  pulls.fill(0, student * count, (student + 1) * count);
  for (const response of students.byStudent[student]) {
    const at = students.interactions[response];
    if (at < 0) continue;
    const { pull, precision } = likelihoodFrom(students, normal, response);
    precisions[at] += precision;
    pulls[at] += pull + precision * values[at];
  }
}

/** What a response says of a change in where its student stands. */
function likelihoodFrom(students: Students, normal: Normal, response: number): NormalLikelihood {
  const { draw, evidence, answerDerivatives: derivatives } = students;
  const right = evidence.right[response];
  const wrong = evidence.wrong[response];
  const slope = draw.slopes[evidence.items[response]];
  const at =
    4 * binOf(slope * (students.standingFor(response) + draw.locations[evidence.administrations[response]]));
  const bound = MAX_CURVATURE * (right + wrong);
  const noise = Math.sqrt(Math.max(0, bound + right * derivatives[at + 1] + wrong * derivatives[at + 3]));
  const pull = slope * (right * derivatives[at] + wrong * derivatives[at + 2] + noise * normal());
  return { pull, precision: slope * slope * bound };
}

/** An item of n skills gives each 1/n of its precision. What that claims of their differences comes back as noise. */
function observeResponse(students: Students, normal: Normal, response: number): void {
  const { apart } = students;
  const { items, origins } = students.evidence;
  const skills = students.course.itemSkills[items[response]];
  const likelihood = likelihoodFrom(students, normal, response);
  const pull = likelihood.pull / skills.length;
  const precision = likelihood.precision / skills.length;
  let centre = 0;
  for (let i = 0; i < skills.length; i++) {
    apart[i] = skills.length === 1 ? 0 : Math.sqrt(precision) * normal();
    centre += apart[i] / skills.length;
  }
  for (let i = 0; i < skills.length; i++) {
    const cell = origins[response] + skills[i] * students.quizCount;
    students.own.precisions[cell] += precision;
    students.own.pulls[cell] += pull + apart[i] - centre;
  }
}
