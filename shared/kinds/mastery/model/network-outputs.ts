import { input, type Value } from "../../../network/graph.ts";
import { abs, clip, reduceProduct, relu, sigmoid, sign } from "../../../network/operators.ts";

/** The input of every mastery graph: 1 right, −1 wrong, 0 unanswered. */
export function answersInput(itemCount: number): Value {
  return input("answers", ["students", itemCount]);
}

/**
 * A mastery graph's outputs, from one logit per skill. The logits say nothing of how skills go together,
 * so the likeliest profile takes each skill's likelier side, and its probability is their product.
 */
export function masteryOutputs(logits: Value): Record<"mastery" | "profile" | "confidence", Value> {
  // onnxruntime's fast sigmoid can overshoot 1 by a rounding error.
  const probability = (x: Value): Value => clip(sigmoid(x), 0, 1);
  return {
    mastery: probability(logits),
    profile: relu(sign(logits)),
    confidence: reduceProduct(probability(abs(logits)), 1),
  };
}
