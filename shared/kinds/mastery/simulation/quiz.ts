import { randomBinomial, randomNormal } from "d3-random";
import { ResponseWriter } from "../../../contracts/response-writer.ts";
import { MASTERED, NOT_MASTERED, SKIPPED } from "../../../contracts/responses.ts";
import { sigmoid } from "../../../numerics/probability.ts";
import { type Random, randomIndex, uniform } from "../../../numerics/random.ts";
import { mean, range } from "../../../numerics/statistics.ts";
import type { Exam } from "../data/exam.ts";
import type { QMatrix } from "../data/qmatrix.ts";
import { drawResponseModel, type ModelRecipe } from "../model/draw-model.ts";
import { drawProfiles } from "../model/draw-students.ts";
import { patternOfRow } from "../model/profiles.ts";
import type { ResponseModel } from "../model/response-model.ts";
import { DEFAULT_MASTERY_LEVEL } from "../settings.ts";

/** A short quiz as a teacher sets it, without labels. */
export interface QuizRecipe extends ModelRecipe {
  readonly studentCount: number;
  readonly skillCount: number;
  readonly itemCount: number;
  /** The share of the items that need a second skill. */
  readonly shared: number;
  /** Each item's full marks are uniform on this range, and each point is won apart. */
  readonly points?: readonly [number, number];
  /** The chance that an item is left blank by a student who lacks one of its skills. */
  readonly blanks?: number;
  /** Skills are normal abilities with this mean, and items follow the three-parameter logistic model. */
  readonly ability?: number;
}

export interface Quiz {
  readonly exam: Exam;
  /** Students × skills: MASTERED or NOT_MASTERED. */
  readonly profiles: Int8Array;
  /** What made it, where skills are yes or no. */
  readonly truth?: ResponseModel;
}

interface Sitters extends Omit<Quiz, "exam"> {
  chanceOf(student: number, item: number): number;
}

export function drawQuiz(random: Random, recipe: QuizRecipe): Quiz {
  const { studentCount, skillCount, itemCount, shared, blanks = 0, points: [least, most] = [1, 1] } = recipe;
  const itemSkills = range(itemCount).map((item) => {
    const second = (item + 1 + randomIndex(random, skillCount - 1)) % skillCount;
    return [item % skillCount, ...(item >= (1 - shared) * itemCount ? [second] : [])].sort((a, b) => a - b);
  });
  const qMatrix = { skillCount, itemSkills };
  const { chanceOf, ...sitters } = (recipe.ability === undefined ? yesOrNoClass : continuousClass)(
    random,
    qMatrix,
    recipe,
  );
  const points = itemSkills.map(() => least + randomIndex(random, most - least + 1));
  const writer = new ResponseWriter(itemCount, studentCount);
  for (const student of range(studentCount)) {
    itemSkills.forEach((skills, item) => {
      const lacks = skills.some((skill) => sitters.profiles[student * skillCount + skill] !== MASTERED);
      const earned = randomBinomial.source(random)(points[item], chanceOf(student, item))();
      writer.add(item, lacks && random() < blanks ? SKIPPED : earned / points[item]);
    });
    writer.endStudent();
  }
  const labels = new Int8Array(studentCount * skillCount);
  return { ...sitters, exam: { ...qMatrix, studentCount, points, labels, responses: writer.finish() } };
}

function yesOrNoClass(random: Random, qMatrix: QMatrix, recipe: QuizRecipe): Sitters {
  const truth = drawResponseModel(random, qMatrix, recipe);
  const profiles = drawProfiles(random, truth, recipe.studentCount);
  const chanceOf = (student: number, item: number): number =>
    truth.chances[item][patternOfRow(qMatrix.itemSkills[item], profiles, student * qMatrix.skillCount)];
  return { truth, profiles, chanceOf };
}

/** A master's expected score on the skill's items, read along that skill alone, is over the default level. */
function continuousClass(
  random: Random,
  { itemSkills, skillCount }: QMatrix,
  { studentCount, correlation, ability = 0, guess = [0, 0], rule }: QuizRecipe,
): Sitters {
  const normal = randomNormal.source(random)();
  const curves = itemSkills.map(() => {
    const [slope, difficulty, floor] = [uniform(random, 1, 2.4), 0.8 * normal(), uniform(random, ...guess)];
    return (theta: number): number => floor + (1 - floor) * sigmoid(slope * (theta - difficulty));
  });
  const abilities = range(studentCount).map(() => {
    const common = ability + Math.sqrt(correlation) * normal();
    return range(skillCount).map(() => common + Math.sqrt(1 - correlation) * normal());
  });
  const scoreOf = (theta: number, skill: number): number =>
    mean(curves.filter((_, item) => itemSkills[item].includes(skill)).map((curve) => curve(theta)));
  const profiles = Int8Array.from(
    abilities.flatMap((own) =>
      own.map((theta, skill) => (scoreOf(theta, skill) > DEFAULT_MASTERY_LEVEL ? MASTERED : NOT_MASTERED)),
    ),
  );
  const combine = rule === "dina" ? (values: number[]): number => Math.min(...values) : mean;
  return {
    profiles,
    chanceOf: (student, item) =>
      curves[item](combine(itemSkills[item].map((skill) => abilities[student][skill]))),
  };
}
