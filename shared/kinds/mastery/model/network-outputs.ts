import { constant, input, type Value } from "../../../network/graph.ts";
import {
  abs,
  add,
  clip,
  multiply,
  reduceMax,
  reduceProduct,
  relu,
  sigmoid,
  sign,
  subtract,
  unsqueeze,
} from "../../../network/operators.ts";
import type { Prerequisites } from "../data/qmatrix.ts";

/** The input of every mastery graph: 1 right, −1 wrong, 0 unanswered. */
export function answersInput(itemCount: number): Value {
  return input("answers", ["students", itemCount]);
}

/**
 * A mastery graph's outputs, from one logit per skill. The logits say nothing of how skills go together,
 * so the likeliest profile takes each skill's likelier side, and its probability is their product.
 */
export function masteryOutputs(
  learned: Value,
  prerequisites?: Prerequisites,
): Record<"mastery" | "profile" | "confidence", Value> {
  const logits = prerequisites ? ordered(learned, prerequisites) : learned;
  // onnxruntime's fast sigmoid can overshoot 1 by a rounding error.
  const probability = (x: Value): Value => clip(sigmoid(x), 0, 1);
  return {
    mastery: probability(logits),
    profile: relu(sign(logits)),
    confidence: reduceProduct(probability(abs(logits)), 1),
  };
}

/** Far below any logit. */
const LEFT_OUT = -1e30;

/**
 * The nearest logits, by the largest change, in which no skill is likelier than its prerequisites: midway
 * between the highest of a skill and those that need it, and the lowest of it and those that it needs.
 */
function ordered(logits: Value, prerequisites: Prerequisites): Value {
  const { length } = prerequisites;
  const among = (related: (skill: number, other: number) => boolean): Value =>
    constant(
      prerequisites.flatMap((_, k) => prerequisites.map((_, l) => (k === l || related(k, l) ? 0 : LEFT_OUT))),
      [length, length],
    );
  const rows = unsqueeze(logits, 1);
  const highest = reduceMax(
    add(
      among((skill, other) => prerequisites[other].includes(skill)),
      rows,
    ),
    2,
  );
  const minusLowest = reduceMax(
    subtract(
      among((skill, other) => prerequisites[skill].includes(other)),
      rows,
    ),
    2,
  );
  return multiply(subtract(highest, minusLowest), 0.5);
}
