import { constant, leavesBehind, substitute, type Value, type Weights } from "../../../../network/graph.ts";
import { dense } from "../../../../network/layers.ts";
import { add, relu, tanh } from "../../../../network/operators.ts";
import { initialWeights } from "../../../../network/train.ts";
import type { Random } from "../../../../numerics/random.ts";
import { itemsBySkill, type QMatrix, qMatrixCells } from "../../data/qmatrix.ts";
import { type Interactions, interactiveQMatrix } from "./interactions.ts";

/**
 * Bi-QNN (Tao et al. 2026). With answers X, the Q-matrix Q and the interactive Q-matrix Q*, it gives the
 * logits of mastery (M + I₂) W + b, where
 *
 *   M = relu(X (Q ⊙ W_m) + b_m),   I₁ = tanh(X (Q* ⊙ W₁) + b₁),   I₂ = tanh(I₁ W₂ + b₂).
 *
 * Without sets there is no interaction stream.
 */
export function biQnnLogits(qMatrix: QMatrix, sets: Interactions, answers: Value): Value {
  const { skillCount } = qMatrix;
  const main = relu(dense("main", answers, skillCount, qMatrixCells(qMatrix)));
  if (sets.length === 0) return dense("skills", main, skillCount);
  const first = tanh(dense("sets", answers, sets.length, interactiveQMatrix(qMatrix, sets)));
  return dense("skills", add(main, tanh(dense("interactions", first, skillCount))), skillCount);
}

/** The paper refines the main and interaction layers, so this holds the last layer as it was pre-trained. */
export function withOutputFixed(loss: Value, weights: Weights): Value {
  const output = leavesBehind([loss], "Weight").filter(({ name }) => name.startsWith("skills."));
  const fixed = output.map(({ name, value }): [Value, Value] => [
    value,
    constant(weights[name], value.shape.map(Number)),
  ]);
  return substitute([loss], new Map(fixed))[0];
}

/**
 * The main stream has one unit per skill, so a unit that starts switched off would lose its skill for good.
 * It starts as each skill's subscore instead, lifted clear of zero and passed to that skill's output.
 */
export function startingWeights({ skillCount, itemSkills }: QMatrix, logits: Value, random: Random): Weights {
  const drawn = initialWeights(logits, random);
  const lift = 2;
  const itemCounts = itemsBySkill({ skillCount, itemSkills }).map(({ length }) => length);
  return {
    ...drawn,
    "main.kernel": drawn["main.kernel"].map((_, cell) => 1 / Math.sqrt(itemCounts[cell % skillCount])),
    "main.bias": new Float32Array(skillCount).fill(lift),
    "skills.kernel": drawn["skills.kernel"].map((_, cell) => Number(cell % (skillCount + 1) === 0)),
    "skills.bias": new Float32Array(skillCount).fill(-lift),
  };
}
