import { randomNormal } from "d3-random";
import { sigmoid } from "../../../../../numerics/probability.ts";
import { type Random, seededRandom } from "../../../../../numerics/random.ts";
import { clamp } from "../../../../../numerics/statistics.ts";
import { type Course, cellAt, type Evidence, type Standings } from "../../course.ts";
import { drawGeneral, drawInteractions, drawOwn } from "./gibbs.ts";
import { binOf, chanceAt, type DegreeDraw } from "./model.ts";
import { observeInteractions, observeOwn } from "./observations.ts";
import { Students } from "./students.ts";
import type { Normal, Walk } from "./walk.ts";

const WORK = 2.5e6;
const [MIN_SWEEPS, MAX_SWEEPS, BURN_IN] = [40, 160, 8];

/** The normal distribution function to within 0.0002, which is quick enough for every cell of every sweep. */
const normalBelow = (z: number): number => sigmoid(z * (1.5976 + 0.070566 * z * z));

/** Each student's standing, with their own walk on each skill summed over exactly. */
export function degreeStandings(
  course: Course,
  evidence: Evidence,
  draws: readonly DegreeDraw[],
  masteryLevels: readonly number[],
): Standings {
  const quizCount = course.spans.length;
  const students = new Students(course, evidence, masteryLevels);
  const { own, general } = students;
  const [mastery, expected] = [0, 1].map(() => new Float32Array(course.labels.length));
  const samples = sampleStudents(students, draws, {
    onSkill(student: number, skill: number, { means, variances }: Walk): void {
      const { cut, scoreAt } = students.scales[skill];
      for (let quiz = 0, cell = cellAt(course, student, skill); quiz < quizCount; quiz++, cell++) {
        const base =
          students.draw.levels[skill * quizCount + quiz] + general.values[student * quizCount + quiz];
        mastery[cell] += normalBelow((base + means[quiz] - cut) / Math.sqrt(variances[quiz]));
        expected[cell] += scoreAt(base + own.values[cell]);
      }
    },
  });
  let chances: Float32Array | undefined;
  return {
    mastery: mastery.map((total) => total / samples),
    expected: expected.map((total) => total / samples),
    chanceNow(student: number, item: number): number {
      chances ??= chancesNow(students, draws);
      return chances[student * course.itemSkills.length + item];
    },
  };
}

/** Students × items, on a new day. Few replies need it, so it has a pass of its own. */
function chancesNow(students: Students, draws: readonly DegreeDraw[]): Float32Array {
  const { course, own, general } = students;
  const { itemSkills, skillCount } = course;
  const quizCount = course.spans.length;
  const chances = new Float32Array(course.studentCount * itemSkills.length);
  const degrees = new Float64Array(skillCount);
  const samples = sampleStudents(students, draws, {
    onStudent(student: number, normal: Normal): void {
      const { draw, easiness } = students;
      const onTheDay = general.values[(student + 1) * quizCount - 1] + draw.general.form * normal();
      for (let skill = 0; skill < skillCount; skill++) {
        const level = draw.levels[(skill + 1) * quizCount - 1];
        degrees[skill] = level + onTheDay + own.values[cellAt(course, student, skill, quizCount - 1)];
      }
      for (let item = 0; item < itemSkills.length; item++) {
        let degree = easiness[item] + students.interactionFor(student, item);
        for (const skill of itemSkills[item]) degree += degrees[skill] / itemSkills[item].length;
        chances[student * itemSkills.length + item] += chanceAt(
          binOf(draw.slopes[item] * degree),
          draw.guess,
        );
      }
    },
  });
  return chances.map((total) => total / samples);
}

interface Visitors {
  onSkill?(student: number, skill: number, smoothed: Walk): void;
  onStudent?(student: number, normal: Normal): void;
}

/**
 * Draws every student under each draw in turn, and says how often. All get the same random numbers, so equal answers
 * give equal results. A second round gets their negatives, which cancels most of the noise in a mean.
 */
function sampleStudents(
  students: Students,
  draws: readonly DegreeDraw[],
  { onSkill, onStudent }: Visitors,
): number {
  const { labels, studentCount } = students.course;
  const sweeps = Math.round(clamp(WORK / labels.length, MIN_SWEEPS, MAX_SWEEPS));
  for (const sign of [1, -1]) {
    for (let sweep = -BURN_IN; sweep < sweeps; sweep++) {
      const due = draws[Math.floor((Math.max(0, sweep) * draws.length) / sweeps)];
      if (due !== students.draw) students.use(due);
      const [forAnswers, forWalks] = ["answers", "walks"].map((part) =>
        replayed(seededRandom(part, sweep), sign),
      );
      for (let student = 0; student < studentCount; student++) {
        const noise = forAnswers();
        observeInteractions(students, noise, student);
        drawInteractions(students, noise, student);
        observeOwn(students, noise, student);
        const normal = forWalks();
        drawOwn(students, normal, student, sweep < 0 ? undefined : onSkill);
        drawGeneral(students, normal, student);
        if (sweep >= 0) onStudent?.(student, normal);
      }
    }
  }
  return 2 * sweeps;
}

/** Each call gives a source of the same normal numbers from their beginning. */
function replayed(random: Random, sign: number): () => Normal {
  const normal = randomNormal.source(random)();
  const numbers: number[] = [];
  let next = 0;
  const replay = (): number => {
    if (next === numbers.length) numbers.push(sign * normal());
    return numbers[next++];
  };
  return () => {
    next = 0;
    return replay;
  };
}
