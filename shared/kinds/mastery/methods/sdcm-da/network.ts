import { exportOnnx } from "../../../../network/export.ts";
import { constant, type Value } from "../../../../network/graph.ts";
import { dense } from "../../../../network/layers.ts";
import { sigmoidCrossEntropy } from "../../../../network/losses.ts";
import { abs, matMul, multiply, sign, tanh } from "../../../../network/operators.ts";
import { cosineSchedule, initialWeights, trainNetwork } from "../../../../network/train.ts";
import { type QMatrix, qMatrixCells } from "../../data/qmatrix.ts";
import { answersInput, masteryOutputs } from "../../model/network-outputs.ts";
import type { FitOptions, MethodFit } from "../method.ts";
import { answerMeans, centred, fillFrom, lossOnLabels } from "../training-rows.ts";
import type { Augmented } from "./augment.ts";

/** About ten passes over the augmented rows. Twice as many add under 0.01 to the share of profiles right. */
const STEPS = 800;
const BATCH_SIZE = 128;
const PEAK_RATE = 0.03;

/** The paper has nine for six skills. More skills get more in the same proportion, which is our choice. */
function hiddenUnits(skillCount: number): number {
  return Math.max(9, Math.ceil(1.5 * skillCount));
}

/** The rows stay 10,000 however long the test, so a larger network is held back more: 0.001 at 30-9-6. */
function weightDecay(itemCount: number, skillCount: number): number {
  return 0.001 * Math.sqrt(((itemCount + skillCount) * hiddenUnits(skillCount)) / (36 * 9));
}

/**
 * One hidden layer and a sigmoid output per skill (Yoon, Gweon & Yoo 2024). The paper fits it with R's nnet.
 * Cross-entropy, Adam and the weight decay are ours, and tanh spans the same functions as nnet's logistic units.
 */
export async function fitSdcmNetwork(rows: Augmented, { random, engine }: FitOptions): Promise<MethodFit> {
  const { responseModel, studentCount } = rows;
  const { skillCount, itemSkills, prerequisites } = responseModel;
  const answers = answersInput(itemSkills.length);
  const { means } = answerMeans(rows.answers, itemSkills.length);
  const hidden = tanh(dense("hidden", centred(answers, means), hiddenUnits(skillCount)));
  const scores = dense("skills", hidden, skillCount);
  const logits =
    rows.simulated && !prerequisites ? multiply(scores, hasEvidence(answers, responseModel)) : scores;
  const weights = await trainNetwork({
    loss: lossOnLabels(logits, sigmoidCrossEntropy),
    start: initialWeights(logits, random),
    fill: fillFrom(rows, random),
    batchSize: Math.min(BATCH_SIZE, studentCount),
    steps: STEPS,
    rate: cosineSchedule(PEAK_RATE),
    weightDecay: weightDecay(itemSkills.length, skillCount),
    engine,
  });
  const fit = { trainingRows: studentCount, hiddenUnits: hiddenUnits(skillCount) };
  return { graph: exportOnnx(masteryOutputs(logits, prerequisites), weights), responseModel, fit };
}

/**
 * Per skill, 1 if any of its items was answered. Without prerequisites, augmented skills are independent
 * and even, so the right logit with no such answer is exactly 0, which a few hidden units would only approximate.
 */
function hasEvidence(answers: Value, qMatrix: QMatrix): Value {
  const required = constant(qMatrixCells(qMatrix), [qMatrix.itemSkills.length, qMatrix.skillCount]);
  return sign(matMul(abs(answers), required));
}
