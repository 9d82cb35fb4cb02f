import { mean, range, sum } from "../../../numerics/statistics.ts";
import { type Marks, withoutGaps } from "../tables/gradebook.ts";

/** Per category, the places of the assignments that a class has had. */
export type Stage = readonly (readonly number[])[];

/** Per category and assignment, the share of training students with a mark. */
export type HandInRates = readonly (readonly number[])[];

/** What the training class did in one assignment. */
export interface AssignmentNorm {
  readonly mean: number;
  /** The share of students with a mark. */
  readonly rate: number;
}

/** Every figure in a card rests on at least this many students, so that it reveals nobody's marks. */
export const MIN_ANONYMOUS = 3;
/** The card grows with the square of this. */
const MAX_ASSIGNMENTS = 200;
/** Work that fewer students did is optional, and its absence says nothing of the date. */
const OPTIONAL_BELOW = 0.25;
const USUAL_FROM = 0.5;
/** Enough students that a whole column of zeros or gaps is no coincidence. */
export const MIN_TO_SHOW_STAGE = 5;

export function hasMark(marks: readonly number[], place: number): boolean {
  return place < marks.length && !Number.isNaN(marks[place]);
}

/** By category, then place. Past the limit, every category loses its last assignments alike. */
export function assignmentNorms(students: readonly Marks[]): AssignmentNorm[][] {
  const norms = students[0].map((_, category) => {
    const lists = students.map((marks) => marks[category]);
    const length = lists.map((list) => list.length).sort((a, b) => b - a)[MIN_ANONYMOUS - 1];
    return range(Math.min(length, MAX_ASSIGNMENTS)).map((place) => {
      const marks = lists.filter((list) => hasMark(list, place)).map((list) => list[place]);
      return {
        mean: mean(marks.length < MIN_ANONYMOUS ? withoutGaps(lists.flat()) : marks),
        rate: marks.length / students.length,
      };
    });
  });
  const kept = Math.min(1, MAX_ASSIGNMENTS / norms.flat().length);
  return norms.map((own) => own.slice(0, Math.ceil(kept * own.length)));
}

export function ratesOf(assignments: readonly (readonly AssignmentNorm[])[]): HandInRates {
  return assignments.map((norms) => norms.map(({ rate }) => rate));
}

/**
 * How far a class has come, or undefined at the end of term. An assignment has not been had while under half
 * as many students have a mark as in training, so neither early work nor a half-marked pile turns the other
 * students' gaps into work not handed in. Some platforms fill work to come with zeros.
 */
export function stageOf(students: readonly Marks[], rates: HandInRates): Stage | undefined {
  const stage = rates.map((own, category) => {
    const counts = range(own.length).map((place) => markCount(students, category, place));
    const isMarked = counts.map((count, place) => count >= (own[place] * students.length) / 2);
    // Among a few students, a gap before a later mark is likelier their own than a cancelled assignment.
    const passed = students.length < MIN_TO_SHOW_STAGE ? isMarked.lastIndexOf(true) : -1;
    return range(own.length).filter((place) => isMarked[place] || place < passed);
  });
  const isDue = (rate: number): boolean =>
    rate >= USUAL_FROM || (rate >= OPTIONAL_BELOW && rate * students.length >= MIN_TO_SHOW_STAGE);
  const isEarly = rates.some((own, category) =>
    own.some((rate, place) => isDue(rate) && !stage[category].includes(place)),
  );
  return isEarly ? stage : undefined;
}

function markCount(students: readonly Marks[], category: number, place: number): number {
  let [marks, zeros] = [0, 0];
  for (const student of students) {
    if (hasMark(student[category], place)) marks++;
    if (student[category][place] === 0) zeros++;
  }
  return zeros === marks && marks >= MIN_TO_SHOW_STAGE ? 0 : marks;
}

export function assignmentCount(stage: Stage): number {
  return sum(stage.map(({ length }) => length));
}

/** A student's marks without those for work that the class has not had. */
export function marksAt(stage: Stage, marks: Marks): Marks {
  return marks.map((own, category) =>
    own.map((mark, place) => (stage[category].includes(place) ? mark : Number.NaN)),
  );
}
