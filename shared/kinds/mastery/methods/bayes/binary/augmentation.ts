import { MASTERED } from "../../../../../contracts/responses.ts";
import type { FillRows } from "../../../../../network/batches.ts";
import { input, type Weights } from "../../../../../network/graph.ts";
import { sigmoidCrossEntropy } from "../../../../../network/losses.ts";
import { cosineSchedule, initialWeights, trainNetwork } from "../../../../../network/train.ts";
import { type Random, randomIndex } from "../../../../../numerics/random.ts";
import { clamp, sum } from "../../../../../numerics/statistics.ts";
import { type BinaryExam, binaryExam } from "../../../data/exam.ts";
import { drawStudents } from "../../../model/draw-students.ts";
import type { WeightedExam } from "../../../model/evidence.ts";
import { answersInput } from "../../../model/network-outputs.ts";
import type { ResponseModel } from "../../../model/response-model.ts";
import type { FitOptions } from "../../method.ts";
import { hideAnswers } from "../../training-rows.ts";
import { markCounts } from "../evidence.ts";
import { skillLogits } from "./network.ts";

/** Training rows × the skills that items require, summed. It bounds the time on a large bank. */
const MAX_WORK = 6e8;
const MIN_STEPS = 300;
const MAX_STEPS = 2000;
const BATCH_SIZE = 128;
const ROWS_PER_MODEL = 32;

/** Trains the classifier for many skills on students drawn from the posterior's models, each seen once. */
export async function trainedWeights(
  exam: WeightedExam,
  stated: ResponseModel,
  models: readonly ResponseModel[],
  { random, engine }: FitOptions,
): Promise<Weights> {
  // Its students answer right or wrong. The network adds evidence up, so it weighs a mark of several trials alike.
  const marks = markCounts(answersInput(exam.itemSkills.length), { trials: [], skipWeight: 1 });
  const logits = skillLogits(marks, stated, models[0]);
  const loss = sigmoidCrossEntropy(logits, input("mastered", ["students", exam.skillCount]));
  const entries = sum(models[0].itemSkills.map(({ length }) => length));
  return trainNetwork({
    loss,
    start: initialWeights(loss, random),
    fill: augmentedRows(random, binaryExam(exam), models),
    batchSize: BATCH_SIZE,
    steps: clamp(MAX_WORK / entries / BATCH_SIZE, MIN_STEPS, MAX_STEPS),
    rate: cosineSchedule(0.03),
    engine,
  });
}

function augmentedRows(random: Random, exam: BinaryExam, models: readonly ResponseModel[]): FillRows {
  const itemCount = exam.itemSkills.length;
  return ({ answers, mastered }, rows) => {
    for (let first = 0; first < rows; first += ROWS_PER_MODEL) {
      const count = Math.min(ROWS_PER_MODEL, rows - first);
      const model = models[randomIndex(random, models.length)];
      const students = drawStudents(random, model, count);
      hideAnswers(students.answers, exam, random);
      answers.set(students.answers, first * itemCount);
      mastered.set(
        students.profiles.map((mark) => Number(mark === MASTERED)),
        first * exam.skillCount,
      );
    }
  };
}
