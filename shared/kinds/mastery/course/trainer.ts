import type { Model } from "../../../contracts/model.ts";
import { chooseMethods } from "../../../contracts/preparing.ts";
import { NOT_JUDGED } from "../../../contracts/responses.ts";
import type { Trainer } from "../../../contracts/trainer.ts";
import { sigmoid } from "../../../numerics/probability.ts";
import { seededRandom } from "../../../numerics/random.ts";
import { mean, range, round, sum } from "../../../numerics/statistics.ts";
import { samplePositions } from "../data/exam.ts";
import { masteryLevels } from "../methods/bayes/mastery-level.ts";
import type { CourseCard, CourseOutline, CourseSettings } from "./card.ts";
import { type CourseChecks, courseChecks } from "./checks.ts";
import { type Course, cellAt } from "./course.ts";
import { fitCourse, type Ladder } from "./model/fit.ts";
import { DEGREES } from "./model/ladder.ts";
import { standingsOf } from "./model/standing.ts";
import { readCourse } from "./read.ts";
import { courseSettings } from "./settings.ts";

interface CourseData {
  readonly outline: CourseOutline;
  readonly course: Course;
}

interface CourseModel extends Model<CourseCard> {
  readonly checks: CourseChecks;
}

export const courseTrainer: Trainer<CourseSettings, CourseData, CourseModel> = {
  settings: courseSettings,

  async prepare({ tables, settings }) {
    const methods = chooseMethods(settings.methods, ["bayes"]);
    const { outline, course, notices } = await readCourse(tables, settings);
    return {
      ...{ data: { outline, course }, methods, notices, skipped: [], folds: 0 },
      measures: [{ name: "logLikelihood", description: "log-likelihood of a held-out answer" }],
      clearLead: { standardErrors: 2, least: 0.005 },
      size: {
        students: course.studentCount,
        quizzes: outline.quizzes.length,
        items: course.itemSkills.length,
        skills: course.skillCount,
      },
    };
  },

  async fit({ outline, course }) {
    const { seed, masteryLevel } = outline.settings;
    const stated = outline.skills.map(() => masteryLevel);
    const first = fitCourse(seededRandom(seed, "course"), course, stated);
    const levels = levelsFromLabels(course, first.ladders, stated, seed);
    const isStated = levels.every((level) => level === masteryLevel);
    const { ladders, classDraws } = isStated
      ? first
      : fitCourse(seededRandom(seed, "course"), course, levels);
    const card = { ...outline, masteryLevels: levels, ladders };
    return { graphs: {}, card, checks: courseChecks(outline, course, classDraws) };
  },

  score: () => Promise.reject(new Error("A course has one method, so no student is held out")),

  async review({ card: { ladders, masteryLevels: levels } }, _, { checks }) {
    if (checks.transitions.some(({ mastered }) => Number.isNaN(mastered.value)))
      throw new Error("The model gave a mastery that is not a number");
    const forgetting = ladders.map(
      ({ weight, draws }) => weight * mean(draws.map(({ forget }) => sigmoid(forget))),
    );
    const fit = {
      masteryLevel: round(mean(levels), 3),
      degreeWeight: ladders.find(({ rungs }) => rungs === DEGREES)?.weight ?? 0,
      forgettingRate: round(sum(forgetting), 3),
    };
    return { fit, checks, notices: [] };
  },
};

/** More labelled sittings than this show the teacher's level no better. */
const MAX_LABELLED = 500;

/** As for one exam, with each student at each quiz as a row. The scores come from the answers alone. */
function levelsFromLabels(
  course: Course,
  ladders: readonly Ladder[],
  stated: number[],
  seed: number,
): number[] {
  const { labels, skillCount, studentCount, spans, firstQuiz } = course;
  if (labels.every((label) => label === NOT_JUDGED)) return stated;
  const rows = range(studentCount)
    .flatMap((student) =>
      spans.map((_, quiz) => range(skillCount).map((skill) => cellAt(course, student, skill, quiz))),
    )
    .filter((row) => row.some((cell) => labels[cell] !== NOT_JUDGED));
  const cells = samplePositions(seededRandom(seed, "levels"), rows.length, MAX_LABELLED).flatMap(
    (row) => rows[row],
  );
  const { expected } = standingsOf({ ...course, labels: new Int8Array(labels.length) }, ladders, stated);
  const judged = Int8Array.from(cells, (cell, at) =>
    firstQuiz[at % skillCount] < spans.length ? labels[cell] : NOT_JUDGED,
  );
  return masteryLevels(
    stated[0],
    Float32Array.from(cells, (cell) => expected[cell]),
    judged,
    skillCount,
  );
}
