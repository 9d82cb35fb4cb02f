import { NOT_JUDGED, RIGHT, UNANSWERED } from "../../../../contracts/responses.ts";
import type { Random } from "../../../../numerics/random.ts";
import { clamp, range } from "../../../../numerics/statistics.ts";
import { type BinaryExam, labelledStudents, selectStudents } from "../../data/exam.ts";
import { type QMatrix, qMatrixOf } from "../../data/qmatrix.ts";
import { drawStudents } from "../../model/draw-students.ts";
import { canList, masteredCount, patternOfRow, profileSpace } from "../../model/profiles.ts";
import type { Population, ResponseModel } from "../../model/response-model.ts";
import { hideAnswers, type TrainingRows } from "../training-rows.ts";

/** The rows that the network and the SVMs learn from. */
export interface Augmented extends TrainingRows {
  /** False for the baselines, whose rows are the labelled students themselves. */
  readonly simulated: boolean;
  readonly responseModel: ResponseModel;
}

const AUGMENTED_ROWS = 10_000;
/** A ratio of a few students is often 0 or 1, which would rule a profile out on one answer. */
const MIN_CHANCE = 0.01;

/**
 * SDCM-DA (Yoon, Gweon & Yoo 2024): allowed profiles drawn uniformly, and answers drawn from the chances seen among
 * the labelled students. Hiding some of those answers is our addition.
 */
export function augmentFromLabels(
  exam: BinaryExam,
  random: Random,
  studentCount = AUGMENTED_ROWS,
): Augmented {
  const responseModel = modelFromLabels(exam, random);
  const { profiles, answers } = drawStudents(random, responseModel, studentCount);
  hideAnswers(answers, exam, random);
  return { studentCount, answers, labels: profiles, simulated: true, responseModel };
}

/** The paper's baseline: the same classifiers on the labelled students alone. */
export function labelsOnly(exam: BinaryExam, random: Random): Augmented {
  const { studentCount, answers, labels } = selectStudents(exam, labelledStudents(exam));
  return { studentCount, answers, labels, simulated: false, responseModel: modelFromLabels(exam, random) };
}

/**
 * P(right | pattern) = R / I, where I labelled students have the pattern and answered the item, and R of
 * them were right. A student counts only for items whose skills were all judged.
 */
function modelFromLabels(exam: BinaryExam, random: Random): ResponseModel {
  const { skillCount, itemSkills, answers, labels } = exam;
  const students = labelledStudents(exam);
  const chances = itemSkills.map((skills, item) => {
    const answered = new Int32Array(2 ** skills.length);
    const right = new Int32Array(answered.length);
    for (const student of students) {
      const answer = answers[student * itemSkills.length + item];
      const first = student * skillCount;
      if (answer === UNANSWERED || skills.some((skill) => labels[first + skill] === NOT_JUDGED)) continue;
      const pattern = patternOfRow(skills, labels, first);
      answered[pattern]++;
      if (answer === RIGHT) right[pattern]++;
    }
    const seen = new Map<number, number>();
    answered.forEach((count, pattern) => {
      if (count > 0) seen.set(pattern, right[pattern] / count);
    });
    return Array.from(answered, (_, pattern) =>
      clamp(
        seen.get(pattern) ?? drawChance(pattern, skills.length, seen, random),
        MIN_CHANCE,
        1 - MIN_CHANCE,
      ),
    );
  });
  return { ...qMatrixOf(exam), chances, population: uniformPopulation(exam) };
}

/**
 * For a pattern of t skills that no student has: U(t / (K_j + 1), (t + 1) / (K_j + 1)), our reading of the
 * paper. Its premise is that more skills mean a better chance, so a draw that contradicts the patterns seen
 * is scaled into the room they leave. Otherwise labels that are all alike could turn an item upside down.
 */
function drawChance(
  pattern: number,
  width: number,
  seen: ReadonlyMap<number, number>,
  random: Random,
): number {
  let [floor, ceiling] = [0, 1];
  for (const [other, chance] of seen) {
    if ((other & pattern) === other) floor = Math.max(floor, chance);
    if ((other & pattern) === pattern) ceiling = Math.min(ceiling, chance);
  }
  const drawn = (masteredCount(pattern) + random()) / (width + 1);
  return drawn >= floor && drawn <= ceiling ? drawn : floor + (ceiling - floor) * drawn;
}

function uniformPopulation(qMatrix: QMatrix): Population {
  if (canList(qMatrix)) {
    const { size } = profileSpace(qMatrix);
    return { form: "listed", shares: range(size).map(() => 1 / size) };
  }
  const zeros = range(qMatrix.skillCount).map(() => 0);
  return { form: "ability", intercepts: zeros, loadings: zeros };
}
