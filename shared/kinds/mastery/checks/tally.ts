import { RIGHT, UNANSWERED } from "../../../contracts/responses.ts";
import type { Random } from "../../../numerics/random.ts";
import { clamp, range } from "../../../numerics/statistics.ts";
import { type BinaryExam, samplePositions, sampleStudents } from "../data/exam.ts";
import { answerBlocks, MAX_KEPT_MARKS } from "../methods/classical/answer-blocks.ts";
import { withExpectation } from "../methods/classical/expectation.ts";
import { indexParameters } from "../methods/classical/parameters.ts";
import type { Diagnoses } from "../model/diagnosis.ts";
import { likelihoodTable, patternOfRow } from "../model/profiles.ts";
import type { ResponseModel } from "../model/response-model.ts";
import { profileDrawer } from "./drawn-profiles.ts";

/**
 * The answers, shared out over groups by the students' posteriors. A group is a listed profile, or where
 * skills are too many for that, one draw of one student's profile.
 */
export interface Tally {
  readonly skillCount: number;
  /** The students counted: all, or a random sample of a very large exam. */
  readonly studentCount: number;
  /** Groups × skills: 1 if mastered. */
  readonly profiles: Uint8Array;
  /** Per group, the expected number of students. */
  readonly students: Float64Array;
  /** Items × groups: the expected numbers of right answers and of all answers. */
  readonly right: Float64Array;
  readonly answered: Float64Array;
}

/** One item's expected answers per pattern of some skills. */
export interface PatternCounts {
  readonly right: Float64Array;
  readonly answered: Float64Array;
}

/** Bounds on students × profiles and groups × items, which keep a tally quick. */
const MAX_POSTERIOR_CELLS = 2 ** 25;
const MAX_DRAWN_CELLS = 2 ** 19;
const MIN_DRAWN_GROUPS = 1000;
const MAX_DRAWS = 20;

export async function tallyAnswers(
  model: ResponseModel,
  exam: BinaryExam,
  diagnoses: Diagnoses,
  random: Random,
): Promise<Tally> {
  const { population } = model;
  if (population.form === "ability") {
    return drawnTally(exam, profileDrawer(model, population, exam, diagnoses, random), random);
  }
  const maxStudents = Math.min(
    MAX_POSTERIOR_CELLS / population.shares.length,
    MAX_KEPT_MARKS / model.chances.length,
  );
  return listedTally(model, population.shares, sampleStudents(random, exam, maxStudents));
}

/** One E step, on the same model written with a cell for every item and profile. */
export async function listedTally(
  model: ResponseModel,
  shares: readonly number[],
  exam: BinaryExam,
): Promise<Tally> {
  const { skillCount, studentCount } = exam;
  const own = indexParameters(model);
  const { space, profileCount, itemSkills } = own;
  const cellCount = itemSkills.length * profileCount;
  const everyProfile = Uint16Array.from(range(profileCount));
  const index = {
    ...own,
    cellCount,
    firstCells: range(itemSkills.length + 1).map((item) => item * profileCount),
    patterns: itemSkills.map(() => everyProfile),
  };
  const parameters = new Float64Array(cellCount + profileCount);
  parameters.set(likelihoodTable(model, space));
  parameters.set(
    shares.map((share) => Math.max(share, Number.MIN_VALUE)),
    cellCount,
  );
  const { right, totals } = await withExpectation(index, (expect) =>
    expect(answerBlocks(exam, profileCount), parameters),
  );
  const [answered, students] = [totals.subarray(0, cellCount), totals.subarray(cellCount)];
  return { skillCount, studentCount, profiles: space.bits, students, right, answered };
}

function drawnTally(exam: BinaryExam, drawInto: ReturnType<typeof profileDrawer>, random: Random): Tally {
  const { skillCount, answers } = exam;
  const itemCount = exam.itemSkills.length;
  const maxGroups = Math.max(MIN_DRAWN_GROUPS, MAX_DRAWN_CELLS / itemCount);
  const sample = samplePositions(random, exam.studentCount, maxGroups);
  const draws = clamp(Math.floor(maxGroups / sample.length), 1, MAX_DRAWS);
  const groups = sample.length * draws;
  const profiles = new Uint8Array(groups * skillCount);
  const [right, answered] = [new Float64Array(itemCount * groups), new Float64Array(itemCount * groups)];
  sample.forEach((student, position) => {
    drawInto(student, profiles.subarray(position * draws * skillCount, (position + 1) * draws * skillCount));
    for (let item = 0; item < itemCount; item++) {
      const mark = answers[student * itemCount + item];
      const first = item * groups + position * draws;
      if (mark !== UNANSWERED) answered.fill(1 / draws, first, first + draws);
      if (mark === RIGHT) right.fill(1 / draws, first, first + draws);
    }
  });
  const students = new Float64Array(groups).fill(1 / draws);
  return { skillCount, studentCount: sample.length, profiles, students, right, answered };
}

/** Each group's pattern of these skills. */
export function groupPatterns(
  { profiles, students, skillCount }: Tally,
  skills: readonly number[],
): Int32Array {
  const patterns = new Int32Array(students.length);
  for (let group = 0; group < patterns.length; group++) {
    patterns[group] = patternOfRow(skills, profiles, group * skillCount);
  }
  return patterns;
}

export function countsByPattern(tally: Tally, item: number, skills: readonly number[]): PatternCounts {
  const patterns = groupPatterns(tally, skills);
  const [right, answered] = [new Float64Array(2 ** skills.length), new Float64Array(2 ** skills.length)];
  for (let group = 0, at = item * patterns.length; group < patterns.length; group++, at++) {
    right[patterns[group]] += tally.right[at];
    answered[patterns[group]] += tally.answered[at];
  }
  return { right, answered };
}
