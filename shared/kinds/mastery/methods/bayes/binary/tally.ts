import { countsByCode, type WeightedExam } from "../../../model/evidence.ts";
import { MAX_LISTED_SKILLS } from "../../../model/profiles.ts";
import { cellsOf, MAX_CELLS } from "./item.ts";
import { answersByItem } from "./item-answers.ts";

/** Per cell, the answers given to one item. */
export interface CellCounts {
  readonly right: number[];
  readonly wrong: number[];
}

/** Counts an item's answers as if it required these skills. */
export type Tally = (item: number, skills: readonly number[]) => CellCounts;

/** Each student's listed profile, from students × skills of 0 and 1. */
export function profileIndices(profiles: Uint8Array, skillCount: number): Uint16Array {
  const indices = new Uint16Array(profiles.length / skillCount);
  for (let student = 0, at = 0; student < indices.length; student++) {
    for (let skill = 0; skill < skillCount; skill++) indices[student] |= profiles[at++] << skill;
  }
  return indices;
}

/** The function returned takes the students' current profiles. */
export function tallier(exam: WeightedExam): (profiles: Uint8Array) => Tally {
  const crowded = exam.skillCount <= MAX_LISTED_SKILLS && exam.studentCount > 2 * 2 ** exam.skillCount;
  return crowded ? byProfile(exam) : byStudent(exam);
}

/** From cells × (right, wrong) in one trial, which it clears. */
function takeCounts(totals: Float64Array, skills: readonly number[], trials: number): CellCounts {
  const counts: CellCounts = { right: [], wrong: [] };
  for (let at = 0, end = 2 * cellsOf(skills).progress.length; at < end; at += 2) {
    counts.right.push(trials * totals[at]);
    counts.wrong.push(trials * totals[at + 1]);
    totals[at] = totals[at + 1] = 0;
  }
  return counts;
}

/** Keeps each profile's totals from one sweep to the next, since most students keep their profile. */
function byProfile(exam: WeightedExam): (profiles: Uint8Array) => Tally {
  const { skillCount, trials } = exam;
  const { starts, codes, itemStarts, items, itemCount } = exam.responses;
  const { right, wrong } = countsByCode(exam);
  // Profiles × items × (right, wrong).
  const byItem = new Float64Array(2 ** skillCount * itemCount * 2);
  const totals = new Float64Array(2 * MAX_CELLS);
  const count = (student: number, profile: number, sign: number): void => {
    for (let at = starts[student], place = itemStarts[student], end = starts[student + 1]; at < end; at++) {
      const cell = 2 * (profile * itemCount + items[place++]);
      byItem[cell] += sign * right[codes[at]];
      byItem[cell + 1] += sign * wrong[codes[at]];
    }
  };
  let counted: Uint16Array | undefined;
  return (profiles) => {
    const indices = profileIndices(profiles, skillCount);
    for (let student = 0; student < indices.length; student++) {
      if (counted?.[student] === indices[student]) continue;
      if (counted) count(student, counted[student], -1);
      count(student, indices[student], 1);
    }
    counted = indices;
    return (item, skills) => {
      const { steps } = cellsOf(skills);
      for (let profile = 0; profile < 1 << skillCount; profile++) {
        let cell = 0;
        for (let i = 0; i < skills.length; i++) cell += ((profile >> skills[i]) & 1) * steps[i];
        totals[2 * cell] += byItem[2 * (profile * itemCount + item)];
        totals[2 * cell + 1] += byItem[2 * (profile * itemCount + item) + 1];
      }
      return takeCounts(totals, skills, trials[item]);
    };
  };
}

function byStudent(exam: WeightedExam): (profiles: Uint8Array) => Tally {
  const { skillCount, trials } = exam;
  const { starts, students, codes, right, wrong } = answersByItem(exam);
  const totals = new Float64Array(2 * MAX_CELLS);
  return (profiles) => (item, skills) => {
    const { steps } = cellsOf(skills);
    for (let at = starts[item], end = starts[item + 1]; at < end; at++) {
      const first = students[at] * skillCount;
      let cell = 0;
      for (let i = 0; i < skills.length; i++) cell += profiles[first + skills[i]] * steps[i];
      totals[2 * cell] += right[codes[at]];
      totals[2 * cell + 1] += wrong[codes[at]];
    }
    return takeCounts(totals, skills, trials[item]);
  };
}
