import type { Value, Weights } from "../../../../network/graph.ts";
import { dense } from "../../../../network/layers.ts";
import { add, relu, tanh } from "../../../../network/operators.ts";
import { initialWeights } from "../../../../network/train.ts";
import type { Random } from "../../../../numerics/random.ts";
import { range } from "../../../../numerics/statistics.ts";
import type { QMatrix } from "../../data/qmatrix.ts";

/** A long test can have a set for nearly every item, and the layer grows with their product. */
const MAX_INTERACTIONS = 128;

/** The sets of two or more skills that items require, commonest first. The paper leaves them to the user. */
export function interactions({ itemSkills }: QMatrix): (readonly number[])[] {
  const sets = new Map<string, { skills: readonly number[]; items: number }>();
  for (const skills of itemSkills) {
    if (skills.length > 1)
      sets.set(skills.join(), { skills, items: (sets.get(skills.join())?.items ?? 0) + 1 });
  }
  const commonest = [...sets.values()].sort((a, b) => b.items - a.items);
  return commonest.slice(0, MAX_INTERACTIONS).map(({ skills }) => skills);
}

/** Items × sets: 1 where the item requires the whole set. */
function requirements({ itemSkills }: QMatrix, sets: readonly (readonly number[])[]): number[] {
  return itemSkills.flatMap((skills) =>
    sets.map((set) => Number(set.every((skill) => skills.includes(skill)))),
  );
}

/**
 * Bi-QNN (Tao et al. 2026). With answers X, the Q-matrix Q and the interactive Q-matrix Q*, it gives the
 * logits of mastery (M + I₂) W + b, where
 *
 *   M = relu(X (Q ⊙ W_m) + b_m),   I₁ = tanh(X (Q* ⊙ W₁) + b₁),   I₂ = tanh(I₁ W₂ + b₂).
 *
 * When every item requires one skill there is no interaction stream.
 */
export function biQnnLogits(qMatrix: QMatrix, answers: Value): Value {
  const { skillCount } = qMatrix;
  const alone = range(skillCount).map((skill) => [skill]);
  const main = relu(dense("main", answers, skillCount, requirements(qMatrix, alone)));
  const sets = interactions(qMatrix);
  if (sets.length === 0) return dense("skills", main, skillCount);
  const first = tanh(dense("sets", answers, sets.length, requirements(qMatrix, sets)));
  return dense("skills", add(main, tanh(dense("interactions", first, skillCount))), skillCount);
}

/**
 * The main stream has one unit per skill, so a unit that starts switched off would lose its skill for good.
 * It starts as each skill's subscore instead, lifted clear of zero and passed to that skill's output.
 */
export function startingWeights({ skillCount, itemSkills }: QMatrix, logits: Value, random: Random): Weights {
  const drawn = initialWeights(logits, random);
  const lift = 2;
  const itemCounts = range(skillCount).map(
    (skill) => itemSkills.filter((skills) => skills.includes(skill)).length,
  );
  return {
    ...drawn,
    "main.kernel": drawn["main.kernel"].map((_, cell) => 1 / Math.sqrt(itemCounts[cell % skillCount])),
    "main.bias": new Float32Array(skillCount).fill(lift),
    "skills.kernel": drawn["skills.kernel"].map((_, cell) => Number(cell % (skillCount + 1) === 0)),
    "skills.bias": new Float32Array(skillCount).fill(-lift),
  };
}
