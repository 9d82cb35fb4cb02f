import { seededRandom } from "../../../../../numerics/random.ts";
import { clamp, mean } from "../../../../../numerics/statistics.ts";
import { type Course, cellAt, type Evidence, type Standings } from "../../course.ts";
import { Chances } from "./chances.ts";
import { agesOf, creditFor, itemChance, type LadderDraw } from "./model.ts";
import { Paths } from "./paths.ts";

const WORK = 2.5e6;
const [MIN_SWEEPS, MAX_SWEEPS, BURN_IN] = [40, 160, 4];

/**
 * Each student's standing. Rungs are summed over exactly, and only the ability and the other skills are sampled.
 * All students get the same random numbers, so equal answers give equal results.
 */
export function ladderStandings(
  course: Course,
  evidence: Evidence,
  { rungs, draws }: { rungs: number; draws: readonly LadderDraw[] },
  levels: readonly number[],
): Standings {
  const sets = [...new Map(course.itemSkills.map((skills) => [skills.join(), skills])).values()];
  const places = new Map(sets.map((skills, at) => [skills.join(), at]));
  const setOf = course.itemSkills.map((skills) => places.get(skills.join()) as number);
  const { mastery, expected, credits } = averageOver(
    new Paths(new Chances(course, rungs, levels), evidence),
    draws,
    sets,
  );
  const ages = agesOf(course);
  const ends = course.itemSkills.map((skills, item) => {
    const later =
      mean(skills.map((skill) => ages.ofSkills[skill][course.spans.length - 1])) - ages.ofItems[item];
    return [0, 1].map((credit) => mean(draws.map((draw) => itemChance(draw, item, credit, later))));
  });
  const chanceNow = (student: number, item: number): number =>
    ends[item][0] + (ends[item][1] - ends[item][0]) * credits[student * sets.length + setOf[item]];
  return { mastery, expected, chanceNow };
}

/** Means over the sweeps. `credits` is students × the items' sets of skills, at the last quiz. */
function averageOver(
  paths: Paths,
  draws: readonly LadderDraw[],
  sets: readonly (readonly number[])[],
): Record<"mastery" | "expected" | "credits", Float32Array> {
  const { course, rungs } = paths;
  const { skillCount, studentCount, firstQuiz, spans } = course;
  const sweeps = Math.round(clamp(WORK / course.labels.length, MIN_SWEEPS, MAX_SWEEPS));
  const [mastery, expected] = [0, 1].map(() => new Float32Array(course.labels.length));
  const credits = new Float32Array(studentCount * sets.length);
  const commands = new Float64Array(skillCount);
  let student = 0;
  const visit = (skill: number, marginals: Float64Array): void => {
    commands[skill] = 0;
    for (
      let quiz = firstQuiz[skill], cell = cellAt(course, student, skill, quiz);
      quiz < spans.length;
      quiz++, cell++
    ) {
      for (let rung = 0; rung < rungs; rung++) {
        const chance = marginals[quiz * rungs + rung];
        mastery[cell] += (chance * paths.chances.mastered[skill][quiz][rung]) / sweeps;
        expected[cell] += (chance * paths.chances.expected[skill][quiz][rung]) / sweeps;
        if (quiz === spans.length - 1) commands[skill] += (chance * rung) / (rungs - 1);
      }
    }
  };
  const random = seededRandom("standing", rungs);
  for (let sweep = -BURN_IN, inUse = -1; sweep < sweeps; sweep++) {
    const due = Math.floor((Math.max(0, sweep) * draws.length) / sweeps);
    if (due !== inUse) paths.chances.use(draws[due]);
    inUse = due;
    const numbers = Float64Array.from({ length: skillCount * spans.length + 1 }, random);
    let next = 0;
    const replay = (): number => numbers[next++];
    for (student = 0; student < studentCount; student++) {
      next = 0;
      paths.drawStudent(replay, student, sweep < 0 ? undefined : visit);
      for (let set = 0; sweep >= 0 && set < sets.length; set++)
        credits[student * sets.length + set] +=
          creditFor(draws[due].conjunction, sets[set], commands) / sweeps;
    }
  }
  return { mastery, expected, credits };
}
