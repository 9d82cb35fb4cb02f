import { MASTERED, NOT_JUDGED, UNANSWERED } from "../../../../contracts/responses.ts";
import { exportOnnx } from "../../../../network/export.ts";
import { constant } from "../../../../network/graph.ts";
import { add, matMul } from "../../../../network/operators.ts";
import { minimise } from "../../../../numerics/lbfgs.ts";
import { fitLinearSvm, type SparseRow, sparseDot } from "../../../../numerics/linear-svm.ts";
import type { Random } from "../../../../numerics/random.ts";
import { range } from "../../../../numerics/statistics.ts";
import { answersInput, masteryOutputs } from "../../model/network-outputs.ts";
import type { FitOptions, MethodFit } from "../method.ts";
import { answerMeans, centred } from "../training-rows.ts";
import type { Augmented } from "./augment.ts";

/** The paper's values of C, which assume standardised inputs. */
const COSTS = { simulated: 0.001, labelled: 0.1 };
/** The intercept is the weight of a column of this value, so it bears a ninth of the usual penalty. */
const INTERCEPT_COLUMN = 3;

/** The logit of mastery, from centred answers. */
export interface SkillRule {
  readonly items: readonly number[];
  readonly weights: readonly number[];
  readonly intercept: number;
}

/** One linear SVM per skill, on the items that require it (Yoon, Gweon & Yoo 2024). */
export async function fitSdcmSvm(rows: Augmented, { random }: FitOptions): Promise<MethodFit> {
  const { responseModel } = rows;
  const { skillCount, itemSkills } = responseModel;
  const { means } = answerMeans(rows.answers, itemSkills.length);
  const rules = range(skillCount).map((skill) => fitSkillRule(rows, skill, means, random));
  const kernel = new Float32Array(itemSkills.length * skillCount);
  rules.forEach(({ items, weights }, skill) => {
    for (const [at, item] of items.entries()) kernel[item * skillCount + skill] = weights[at];
  });
  const logits = add(
    matMul(
      centred(answersInput(itemSkills.length), means),
      constant(kernel, [itemSkills.length, skillCount]),
    ),
    constant(rules.map(({ intercept }) => intercept)),
  );
  return {
    graph: exportOnnx(masteryOutputs(logits, responseModel.prerequisites)),
    responseModel,
    fit: { trainingRows: rows.studentCount },
  };
}

export function fitSkillRule(
  rows: Augmented,
  skill: number,
  means: readonly number[],
  random: Random,
): SkillRule {
  const { skillCount, itemSkills } = rows.responseModel;
  const items = range(itemSkills.length).filter((item) => itemSkills[item].includes(skill));
  const students = range(rows.studentCount).filter(
    (student) => rows.labels[student * skillCount + skill] !== NOT_JUDGED,
  );
  const signs = students.map((student) => rows.labels[student * skillCount + skill]);
  // Answers of ±1 with mean m have variance 1 − m². An item that all answered alike tells nothing.
  const scales = items.map((item) => (Math.abs(means[item]) < 1 ? 1 / Math.sqrt(1 - means[item] ** 2) : 0));
  const columns = Int32Array.from(range(items.length + 1));
  const cells = new Float32Array(students.length * columns.length);
  const standardised = students.map((student, row): SparseRow => {
    const values = cells.subarray(row * columns.length, (row + 1) * columns.length);
    for (let at = 0; at < items.length; at++) {
      const answer = rows.answers[student * itemSkills.length + items[at]];
      if (answer !== UNANSWERED) values[at] = (answer - means[items[at]]) * scales[at];
    }
    values[items.length] = INTERCEPT_COLUMN;
    return { columns, values };
  });
  const cost = rows.simulated ? COSTS.simulated : COSTS.labelled;
  const plane = fitLinearSvm(
    { rows: standardised, width: columns.length, signs, cost, loss: "hinge" },
    random,
  );
  const scores = standardised.map((row) => sparseDot(row, plane));
  const [slope, shift] = calibrate(scores, signs);
  const weights = scales.map((scale, at) => slope * plane[at] * scale);
  return { items, weights, intercept: slope * plane[items.length] * INTERCEPT_COLUMN + shift };
}

/**
 * Platt (1999): P(mastered) = σ(a · score + b) by maximum likelihood, against the targets (n₊ + 1) / (n₊ + 2)
 * and 1 / (n₋ + 2), which keep a and b finite when the classes are separated or one is absent. Our addition.
 */
function calibrate(scores: readonly number[], signs: readonly number[]): Float64Array {
  const masters = signs.filter((sign) => sign === MASTERED).length;
  const [high, low] = [(masters + 1) / (masters + 2), 1 / (signs.length - masters + 2)];
  const objective = ([slope, shift]: Float64Array, gradient: Float64Array): number => {
    let loss = 0;
    for (let row = 0; row < scores.length; row++) {
      const z = slope * scores[row] + shift;
      const target = signs[row] === MASTERED ? high : low;
      const small = Math.exp(-Math.abs(z));
      const error = (z > 0 ? 1 : small) / (1 + small) - target;
      loss += Math.max(z, 0) + Math.log(1 + small) - target * z;
      gradient[0] += error * scores[row];
      gradient[1] += error;
    }
    return loss;
  };
  return minimise(objective, [2, 0], 1e-5);
}
