import { countsByCode, groupBy, listResponses, type WeightedExam } from "../../../model/evidence.ts";
import { MAX_LISTED_SKILLS } from "../../../model/profiles.ts";
import { cellsOf } from "./item.ts";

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

function emptyCounts(skills: readonly number[]): CellCounts {
  const { progress } = cellsOf(skills);
  return { right: progress.map(() => 0), wrong: progress.map(() => 0) };
}

function byProfile(exam: WeightedExam): (profiles: Uint8Array) => Tally {
  const { skillCount, trials } = exam;
  const { starts, codes, itemStarts, items, itemCount } = exam.responses;
  const { right, wrong } = countsByCode(exam);
  // Profiles × items × (right, wrong).
  const totals = new Float64Array(2 ** skillCount * itemCount * 2);
  return (profiles) => {
    totals.fill(0);
    const indices = profileIndices(profiles, skillCount);
    for (let student = 0; student < indices.length; student++) {
      const first = indices[student] * itemCount;
      for (let at = starts[student], place = itemStarts[student], end = starts[student + 1]; at < end; at++) {
        const cell = 2 * (first + items[place++]);
        totals[cell] += right[codes[at]];
        totals[cell + 1] += wrong[codes[at]];
      }
    }
    return (item, skills) => {
      const { steps } = cellsOf(skills);
      const counts = emptyCounts(skills);
      for (let profile = 0; profile < 1 << skillCount; profile++) {
        let cell = 0;
        for (let i = 0; i < skills.length; i++) cell += ((profile >> skills[i]) & 1) * steps[i];
        counts.right[cell] += trials[item] * totals[2 * (profile * itemCount + item)];
        counts.wrong[cell] += trials[item] * totals[2 * (profile * itemCount + item) + 1];
      }
      return counts;
    };
  };
}

function byStudent(exam: WeightedExam): (profiles: Uint8Array) => Tally {
  const { skillCount } = exam;
  const { students, items, right, wrong } = listResponses(exam);
  const byItem = groupBy(items, exam.itemSkills.length);
  return (profiles) => (item, skills) => {
    const { steps } = cellsOf(skills);
    const counts = emptyCounts(skills);
    for (const at of byItem[item]) {
      let cell = 0;
      for (let i = 0; i < skills.length; i++)
        cell += profiles[students[at] * skillCount + skills[i]] * steps[i];
      counts.right[cell] += right[at];
      counts.wrong[cell] += wrong[at];
    }
    return counts;
  };
}
