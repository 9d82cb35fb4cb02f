import { constant, type Value } from "../../../../network/graph.ts";
import { abs, clip, concat, multiply, negate, relu, sign, subtract } from "../../../../network/operators.ts";
import type { Exam } from "../../data/exam.ts";
import type { WeightedExam, Weighting } from "../../model/evidence.ts";
import type { FitOptions } from "../method.ts";
import { effectiveTrials } from "./partial-credit.ts";
import { learnSkipWeight } from "./skips.ts";

export function weightedExam(
  exam: Exam,
  { unanswered = "learn" }: Pick<FitOptions, "unanswered">,
): WeightedExam {
  const skipWeight = unanswered === "learn" ? learnSkipWeight(exam) : Number(unanswered === "wrong");
  return { ...exam, trials: effectiveTrials(exam), skipWeight };
}

export function likelihoodOf(chance: number, right: number, wrong: number): number {
  // One test for both plain answers, since a branch on which it is cannot be predicted.
  if (right + wrong === 1 && right * wrong === 0) return wrong + (right - wrong) * chance;
  return Math.exp(right * Math.log(chance) + wrong * Math.log(1 - chance));
}

/** `countsByCode` in a graph: [students, each item's right answers, then each item's wrong ones]. */
export function markCounts(answers: Value, { trials, skipWeight }: Weighting): Value {
  const right = relu(answers);
  const given = abs(sign(answers));
  const skipped = clip(subtract(negate(answers), 1), 0, 1);
  const wrong = subtract(
    skipWeight === 1 ? given : subtract(given, multiply(skipped, 1 - skipWeight)),
    right,
  );
  const marks = concat([right, wrong]);
  return trials.every((count) => count === 1) ? marks : multiply(marks, constant([...trials, ...trials]));
}

export function answersPerItem({ responses }: Exam): number {
  return responses.codes.length / responses.itemCount;
}
