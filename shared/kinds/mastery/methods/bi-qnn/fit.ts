import { exportOnnx } from "../../../../network/export.ts";
import type { Value, Weights } from "../../../../network/graph.ts";
import { squaredError } from "../../../../network/losses.ts";
import { sigmoid } from "../../../../network/operators.ts";
import { withSession } from "../../../../network/session.ts";
import { cosineSchedule, trainNetwork } from "../../../../network/train.ts";
import { shuffle } from "../../../../numerics/random.ts";
import { argmax, sum } from "../../../../numerics/statistics.ts";
import { type BinaryExam, labelledStudents, selectStudents } from "../../data/exam.ts";
import { answersInput, masteryOutputs } from "../../model/network-outputs.ts";
import type { FitOptions, MethodFit } from "../method.ts";
import { answerMeans, centred, fillFrom, lossOnLabels, type TrainingRows } from "../training-rows.ts";
import { defaultInteractions } from "./interactions.ts";
import { biQnnLogits, startingWeights, withOutputFixed } from "./network.ts";
import { simulateSource } from "./source.ts";

const PRE_TRAINING = { batchSize: 128, steps: 600, rate: cosineSchedule(0.02) };
const FINE_TUNING = { batchSize: 64, epochs: 50, maxSteps: 2000 };
/** Gentlest first. Noisy labels want a low rate, and an exam unlike the simulation a high one. */
const FINE_RATES = [0.001, 0.005, 0.02];
/** Up to this rate the paper's layers are refined. Our hardest setting frees the last layer too, as ECPE needs. */
const MAX_PAPER_RATE = 0.01;
const MIN_TO_CHOOSE_RATE = 20;
const MAX_TO_CHOOSE_RATE = 600;

type FineTune = (rows: TrainingRows, rate: number) => Promise<Weights>;

/** Pre-trains on simulated students, then fine-tunes on the labelled ones, if there are any. */
export async function fitBiQnn(exam: BinaryExam, { random, engine }: FitOptions): Promise<MethodFit> {
  const itemCount = exam.itemSkills.length;
  const sets = exam.interactions ?? defaultInteractions(exam);
  const source = simulateSource(exam, random);
  const logits = biQnnLogits(
    exam,
    sets,
    centred(answersInput(itemCount), answerMeans(source.answers, itemCount).means),
  );
  const loss = lossOnLabels(sigmoid(logits), squaredError);
  const start = startingWeights(exam, logits, random);
  const preTrained = await trainNetwork({
    ...PRE_TRAINING,
    loss,
    engine,
    start,
    fill: fillFrom(source, random),
  });

  const paperLoss = withOutputFixed(loss, preTrained);
  const fineTune: FineTune = (rows, rate) => {
    const { batchSize, epochs, maxSteps } = FINE_TUNING;
    const steps = Math.min(maxSteps, (epochs * rows.studentCount) / batchSize);
    const fill = fillFrom(rows, random);
    return trainNetwork({
      loss: rate <= MAX_PAPER_RATE ? paperLoss : loss,
      engine,
      start: preTrained,
      fill,
      batchSize,
      steps,
      rate: cosineSchedule(rate),
    });
  };
  const labelled = shuffle(random, labelledStudents(exam));
  const fineTuningRate = labelled.length === 0 ? 0 : await chooseRate(exam, labelled, loss, fineTune);
  const weights =
    labelled.length === 0 ? preTrained : await fineTune(selectStudents(exam, labelled), fineTuningRate);
  return {
    graph: exportOnnx(masteryOutputs(logits, exam.prerequisites), weights),
    responseModel: source.responseModel,
    fit: {
      interactions: sets.length,
      simulatedStudents: source.studentCount,
      labelledStudents: labelled.length,
      fineTuningRate,
    },
  };
}

/** Our addition: each half of the labelled students scores what the other half was fine-tuned on. */
async function chooseRate(
  exam: BinaryExam,
  labelled: number[],
  loss: Value,
  fineTune: FineTune,
): Promise<number> {
  if (labelled.length < MIN_TO_CHOOSE_RATE) return FINE_RATES[0];
  const sample = labelled.slice(0, MAX_TO_CHOOSE_RATE);
  const halves = [0, 1].map((half) =>
    selectStudents(
      exam,
      sample.filter((_, at) => at % 2 === half),
    ),
  );
  const scores = FINE_RATES.map(() => 0);
  for (const [at, rate] of FINE_RATES.entries()) {
    for (const [taught, held] of [halves, halves.toReversed()]) {
      scores[at] -= await totalLoss(loss, await fineTune(taught, rate), held);
    }
  }
  return FINE_RATES[argmax(scores)];
}

async function totalLoss(loss: Value, weights: Weights, exam: BinaryExam): Promise<number> {
  const inputs = {
    answers: { data: Float32Array.from(exam.answers), shape: [exam.studentCount, exam.itemSkills.length] },
    labels: { data: Float32Array.from(exam.labels), shape: [exam.studentCount, exam.skillCount] },
  };
  const outputs = await withSession(exportOnnx({ loss }, weights), (session) => session.run(inputs));
  return sum(outputs.loss.data);
}
