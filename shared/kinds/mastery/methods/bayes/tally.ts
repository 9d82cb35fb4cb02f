import { RIGHT, WRONG } from "../../../../contracts/responses.ts";
import type { BinaryExam } from "../../data/exam.ts";
import { MAX_LISTED_SKILLS } from "../../model/profiles.ts";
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
export function tallier(exam: BinaryExam): (profiles: Uint8Array) => Tally {
  const crowded = exam.skillCount <= MAX_LISTED_SKILLS && exam.studentCount > 2 * 2 ** exam.skillCount;
  return crowded ? byProfile(exam) : byStudent(exam);
}

function emptyCounts(skills: readonly number[]): CellCounts {
  const { progress } = cellsOf(skills);
  return { right: progress.map(() => 0), wrong: progress.map(() => 0) };
}

function byProfile({ answers, skillCount, itemSkills }: BinaryExam): (profiles: Uint8Array) => Tally {
  const itemCount = itemSkills.length;
  // Profiles × items × marks. Counting the unanswered too saves a branch that cannot be predicted.
  const marks = new Int32Array(2 ** skillCount * itemCount * 3);
  return (profiles) => {
    marks.fill(0);
    const indices = profileIndices(profiles, skillCount);
    for (let student = 0, at = 0; student < indices.length; student++) {
      const first = indices[student] * itemCount * 3 + 1;
      for (let item = 0; item < itemCount; item++) marks[first + item * 3 + answers[at++]]++;
    }
    return (item, skills) => {
      const { steps } = cellsOf(skills);
      const counts = emptyCounts(skills);
      for (let profile = 0; profile < 1 << skillCount; profile++) {
        let cell = 0;
        for (let i = 0; i < skills.length; i++) cell += ((profile >> skills[i]) & 1) * steps[i];
        const at = (profile * itemCount + item) * 3 + 1;
        counts.right[cell] += marks[at + RIGHT];
        counts.wrong[cell] += marks[at + WRONG];
      }
      return counts;
    };
  };
}

function byStudent({
  answers,
  skillCount,
  studentCount,
  itemSkills,
}: BinaryExam): (profiles: Uint8Array) => Tally {
  const itemCount = itemSkills.length;
  return (profiles) => (item, skills) => {
    const { steps } = cellsOf(skills);
    const counts = emptyCounts(skills);
    const { right, wrong } = counts;
    for (let student = 0; student < studentCount; student++) {
      const mark = answers[student * itemCount + item];
      if (mark === 0) continue;
      let cell = 0;
      for (let i = 0; i < skills.length; i++) cell += profiles[student * skillCount + skills[i]] * steps[i];
      right[cell] += (1 + mark) >> 1;
      wrong[cell] += (1 - mark) >> 1;
    }
    return counts;
  };
}
