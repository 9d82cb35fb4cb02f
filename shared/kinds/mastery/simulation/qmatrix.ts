import { type Random, randomIndex, shuffle } from "../../../numerics/random.ts";
import { range } from "../../../numerics/statistics.ts";
import { type QMatrix, qMatrixOf } from "../data/qmatrix.ts";

export interface QMatrixSize {
  readonly itemCount: number;
  readonly skillCount: number;
  /** The most skills that one item requires. */
  readonly maxSkills: number;
}

/**
 * Our stand-in for the Q-matrix of Yoon, Gweon & Yoo (2024), which is not public: each of six skills alone
 * twice, all fifteen pairs, and three of the pairs again.
 */
export function pairsQMatrix(): QMatrix {
  const alone = range(12).map((item) => [item % 6]);
  const pairs = range(6).flatMap((second) => range(second).map((first) => [first, second]));
  return { skillCount: 6, itemSkills: [...alone, ...pairs, ...range(3).map((i) => [2 * i, 2 * i + 1])] };
}

/**
 * Each skill alone once, so that it can be told from the others; then items of one to `maxSkills` skills,
 * whose first skills go round in turn. There must be at least as many items as skills.
 */
export function drawQMatrix(random: Random, { itemCount, skillCount, maxSkills }: QMatrixSize): QMatrix {
  const itemSkills = range(itemCount).map((item) => {
    const first = item % skillCount;
    const extra = item < skillCount ? 0 : randomIndex(random, Math.min(maxSkills, skillCount));
    const others = shuffle(random, range(skillCount)).filter((skill) => skill !== first);
    return [first, ...others.slice(0, extra)].sort((a, b) => a - b);
  });
  return { skillCount, itemSkills };
}

/** The Q-matrix as a fallible teacher writes it: each entry flipped with this chance, no row or column emptied. */
export function misstateQMatrix(random: Random, qMatrix: QMatrix, chance: number): QMatrix {
  const { skillCount, itemSkills } = qMatrix;
  const stated = itemSkills.map((skills) => new Set(skills));
  for (const skills of stated) {
    for (const skill of shuffle(random, range(skillCount))) {
      if (random() >= chance) continue;
      if (!skills.has(skill)) skills.add(skill);
      else if (skills.size > 1 && stated.some((other) => other !== skills && other.has(skill))) {
        skills.delete(skill);
      }
    }
  }
  return { ...qMatrixOf(qMatrix), itemSkills: stated.map((skills) => [...skills].sort((a, b) => a - b)) };
}
