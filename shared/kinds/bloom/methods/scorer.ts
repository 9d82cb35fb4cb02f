import { exportOnnx } from "../../../network/export.ts";
import { constant, input } from "../../../network/graph.ts";
import {
  add,
  gather,
  multiply,
  reduceSum,
  softmax,
  toIndices,
  unsqueeze,
} from "../../../network/operators.ts";
import type { PoolReach, Vocabulary } from "../card.ts";

export interface Example {
  readonly text: string;
  /** From 0. */
  readonly level: number;
  /** Shared by near-duplicates. */
  readonly group: number;
}

/** Every method has this form: P(level) ∝ exp(bias + Σ value · weight[term] + priorWeight · log prior). */
export interface Scorer {
  readonly vocabulary: Vocabulary;
  /** Per level, a weight per term number. That of 0, the padding, is never used. */
  readonly weights: readonly ArrayLike<number>[];
  readonly biases: readonly number[];
  readonly priorWeight: number;
  readonly reach?: PoolReach;
}

export function scorerGraph({ vocabulary, weights, biases, priorWeight }: Scorer): Uint8Array {
  const shape = [vocabulary.terms.length + 1, biases.length];
  const cells = new Float32Array(shape[0] * shape[1]).map(
    (_, cell) => weights[cell % shape[1]][Math.floor(cell / shape[1])],
  );
  const terms = toIndices(input("terms", ["questions", "slots"]));
  const evidence = multiply(
    gather(constant(cells, shape), terms),
    unsqueeze(input("values", ["questions", "slots"]), 2),
  );
  const prior = multiply(input("prior", ["questions", biases.length]), priorWeight);
  return exportOnnx({
    probabilities: softmax(add(add(reduceSum(evidence, 1), constant(biases)), prior)),
    evidence,
  });
}
