import { seededRandom } from "../../../../numerics/random.ts";
import { clamp, mean, range, sum } from "../../../../numerics/statistics.ts";
import { agesOf, type Course, cellAt, evidenceOf } from "../course.ts";
import type { Ladder } from "./fit.ts";
import { creditFor, itemChance } from "./ladder.ts";
import { Paths } from "./paths.ts";

export interface Standings {
  /** Per cell, given all the quizzes: the probability of mastery, and the expected share of the skill's points. */
  readonly mastery: Float32Array;
  readonly expected: Float32Array;
  /** The expected share of an item's points, were the student to answer it now. */
  chanceNow(student: number, item: number): number;
}

/** What stands for a skill that is not followed yet: even odds, which is to claim nothing. */
export const UNKNOWN = 0.5;

const WORK = 2.5e6;
const [MIN_SWEEPS, MAX_SWEEPS, BURN_IN] = [40, 160, 4];

/**
 * Each student's standing at each quiz, averaged over the ladders' draws. Rungs are summed over exactly, and only the
 * ability and the other skills are sampled. All students get the same random numbers, so equal answers give equal results.
 */
export function standingsOf(
  course: Course,
  ladders: readonly Ladder[],
  levels: readonly number[],
): Standings {
  const { itemSkills, spans } = course;
  const evidence = evidenceOf(course);
  const sets = [...new Map(itemSkills.map((skills) => [skills.join(), skills])).values()];
  const setOf = new Map(sets.map((skills, at) => [skills.join(), at]));
  const sums = ladders.map((ladder) =>
    averageOver(new Paths(course, evidence, ladder.rungs, levels), ladder, sets),
  );
  const [mastery, expected] = (["mastery", "expected"] as const).map((name) =>
    Float32Array.from(course.labels, (_, cell) =>
      sums.reduce((total, own, at) => total + ladders[at].weight * own[name][cell], 0),
    ),
  );
  settle(course, mastery, expected);
  const ages = agesOf(course);
  const ends = itemSkills.map((skills, item) => {
    const later = mean(skills.map((skill) => ages.ofSkills[skill][spans.length - 1])) - ages.ofItems[item];
    return ladders.map(({ draws }) =>
      [0, 1].map((credit) => mean(draws.map((draw) => itemChance(draw, item, credit, later)))),
    );
  });
  const chanceNow = (student: number, item: number): number => {
    const at = student * sets.length + (setOf.get(itemSkills[item].join()) as number);
    return sum(
      ends[item].map(
        ([guess, top], ladder) => ladders[ladder].weight * (guess + (top - guess) * sums[ladder].credits[at]),
      ),
    );
  };
  return { mastery, expected, chanceNow };
}

/** Means under one ladder. `credits` is students × the items' sets of skills, at the last quiz. */
function averageOver(
  paths: Paths,
  { rungs, draws }: Ladder,
  sets: readonly (readonly number[])[],
): Record<"mastery" | "expected" | "credits", Float32Array> {
  const { course } = paths;
  const { skillCount, studentCount, firstQuiz, spans } = course;
  const sweeps = Math.round(clamp(WORK / course.labels.length, MIN_SWEEPS, MAX_SWEEPS));
  const [mastery, expected] = [0, 1].map(() => new Float32Array(course.labels.length));
  const credits = new Float32Array(studentCount * sets.length);
  const commands = new Float64Array(skillCount);
  let student = 0;
  const witness = (skill: number, marginals: Float64Array): void => {
    commands[skill] = 0;
    for (
      let quiz = firstQuiz[skill], cell = cellAt(course, student, skill, quiz);
      quiz < spans.length;
      quiz++, cell++
    ) {
      for (let rung = 0; rung < rungs; rung++) {
        const chance = marginals[quiz * rungs + rung];
        mastery[cell] += (chance * paths.mastered[skill][quiz][rung]) / sweeps;
        expected[cell] += (chance * paths.expected[skill][quiz][rung]) / sweeps;
        if (quiz === spans.length - 1) commands[skill] += (chance * rung) / (rungs - 1);
      }
    }
  };
  const random = seededRandom("standing", rungs);
  for (let sweep = -BURN_IN, inUse = -1; sweep < sweeps; sweep++) {
    const due = Math.floor((Math.max(0, sweep) * draws.length) / sweeps);
    if (due !== inUse) paths.use(draws[due]);
    inUse = due;
    const numbers = Float64Array.from({ length: skillCount * spans.length + 1 }, random);
    let next = 0;
    const replay = (): number => numbers[next++];
    for (student = 0; student < studentCount; student++) {
      next = 0;
      paths.drawStudent(replay, student, sweep < 0 ? undefined : witness);
      for (let set = 0; sweep >= 0 && set < sets.length; set++)
        credits[student * sets.length + set] +=
          creditFor(draws[due].conjunction, sets[set], commands) / sweeps;
    }
  }
  return { mastery, expected, credits };
}

/** Marks what is not followed yet, and keeps a skill from being likelier than one that it requires. */
function settle(course: Course, mastery: Float32Array, expected: Float32Array): void {
  const { firstQuiz, prerequisites, spans } = course;
  for (const student of range(course.studentCount)) {
    firstQuiz.forEach((first, skill) => {
      const origin = cellAt(course, student, skill);
      mastery.fill(UNKNOWN, origin, origin + first);
      expected.fill(UNKNOWN, origin, origin + first);
      for (let quiz = first; quiz < spans.length; quiz++) {
        let most = 1;
        for (const required of prerequisites?.[skill] ?? [])
          if (firstQuiz[required] <= quiz)
            most = Math.min(most, mastery[cellAt(course, student, required, quiz)]);
        mastery[origin + quiz] = Math.min(mastery[origin + quiz], most);
      }
    });
  }
}
