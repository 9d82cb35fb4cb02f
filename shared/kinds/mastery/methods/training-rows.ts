import { UNANSWERED } from "../../../contracts/responses.ts";
import { type FillRows, shuffledRows } from "../../../network/batches.ts";
import { constant, input, type Value } from "../../../network/graph.ts";
import { abs, multiply, relu, subtract } from "../../../network/operators.ts";
import { type Random, randomIndex } from "../../../numerics/random.ts";
import type { BinaryExam } from "../data/exam.ts";

/** What a classifier of answers learns from, real or simulated. */
export type TrainingRows = Pick<BinaryExam, "studentCount" | "answers" | "labels">;

/** The share of simulated students who lose answers at random, so that any partial test can be read. */
const THINNED_SHARE = 0.25;

/**
 * Blanks simulated answers in place. Each row takes the gaps of one real student, which covers booklets
 * and tests that ran out of time, and some rows then lose a further share, uniform on (0, 1).
 */
export function hideAnswers(answers: Int8Array, exam: BinaryExam, random: Random): void {
  const itemCount = exam.itemSkills.length;
  for (let first = 0; first < answers.length; first += itemCount) {
    const real = randomIndex(random, exam.studentCount) * itemCount;
    const lost = random() < THINNED_SHARE ? random() : 0;
    for (let item = 0; item < itemCount; item++) {
      if (exam.answers[real + item] === UNANSWERED || (lost > 0 && random() < lost)) {
        answers[first + item] = UNANSWERED;
      }
    }
  }
}

/** Per item, how many rows answered it, and the mean of those answers, from −1 to 1. */
export function answerMeans(answers: Int8Array, itemCount: number): { counts: number[]; means: number[] } {
  const counts = new Int32Array(itemCount);
  const totals = new Int32Array(itemCount);
  for (let first = 0; first < answers.length; first += itemCount) {
    for (let item = 0; item < itemCount; item++) {
      counts[item] += answers[first + item] & 1;
      totals[item] += answers[first + item];
    }
  }
  return { counts: [...counts], means: Array.from(totals, (total, item) => total / (counts[item] || 1)) };
}

/** Each answer less its item's mean. No answer stays 0, so it counts as neither good nor bad news. */
export function centred(answers: Value, means: readonly number[]): Value {
  return subtract(answers, multiply(abs(answers), constant(means)));
}

/** A per-cell loss against the labels, in which a skill that was not judged counts for nothing. */
export function lossOnLabels(output: Value, loss: (output: Value, targets: Value) => Value): Value {
  const labels = input("labels", output.shape);
  return multiply(loss(output, relu(labels)), abs(labels));
}

export function fillFrom({ studentCount, answers, labels }: TrainingRows, random: Random): FillRows {
  return shuffledRows({ answers, labels }, studentCount, random);
}
