import { entropy } from "../../../numerics/probability.ts";
import { range, sum } from "../../../numerics/statistics.ts";
import { chiSquareTail } from "../../../numerics/tails.ts";
import { masteredCount } from "../model/profiles.ts";
import { largestPositions } from "./checks.ts";
import { countsByPattern, groupPatterns, type PatternCounts, type Tally } from "./tally.ts";

/** Skills that an item is tried with beyond its own: those that add most by themselves. */
const EXTRA_SKILLS = 3;

/** How well each set of candidate skills explains one item. Bit i of a set is `skills[i]`. */
export interface Candidates {
  readonly skills: readonly number[];
  /** Σ_patterns n (P − mean P)²: the item's answers times its discrimination index (de la Torre & Chiu 2016). */
  explained(set: number): number;
  /** The proportion of variance accounted for, against all the candidates together. */
  pvaf(set: number): number;
  /** The variance of one answer about its pattern's chance. */
  readonly noise: number;
  /** The p-value of the likelihood-ratio test that the skill at `bit`, one of the set, makes no difference. */
  pValue(set: number, bit: number): number;
  /** Σ n₀ n₁ / (n₀ + n₁) over patterns that differ in the skill at `bit` alone: how well its effect is seen. */
  contrast(set: number, bit: number): number;
  /** Whether mastering the skill at `bit`, one of the set, goes with more right answers. */
  helps(set: number, bit: number): boolean;
}

/** `own` comes first among the candidates. With few skills, all of them are candidates. */
export function candidatesFor(tally: Tally, item: number, own: readonly number[]): Candidates {
  const others = range(tally.skillCount).filter((skill) => !own.includes(skill));
  const extra = largestPositions(explainedWithEach(tally, item, own, others), EXTRA_SKILLS);
  const skills = [...own, ...extra.map((position) => others[position])];
  const counts = countsByPattern(tally, item, skills);
  const [right, answered] = [sum(counts.right), sum(counts.answered)];
  const explained = (set: number): number => Math.max(0, squares(pool(counts, set)) - right ** 2 / answered);
  const explainedByAll = explained(2 ** skills.length - 1);
  return {
    skills,
    explained,
    pvaf: (set) => (explainedByAll > 0 ? Math.min(1, explained(set) / explainedByAll) : 1),
    noise: (right - right ** 2 / answered - explainedByAll) / answered,
    pValue: (set, bit) =>
      chiSquareTail(
        deviance(pool(counts, set - bit)) - deviance(pool(counts, set)),
        2 ** masteredCount(set - bit),
      ),
    contrast: (set, bit) => compare(pool(counts, set), bit).contrast,
    helps: (set, bit) => compare(pool(counts, set), bit).excess > 0,
  };
}

/** Σ n P², which differs from `explained` by a constant. */
function squares({ right, answered }: PatternCounts): number {
  let total = 0;
  for (let i = 0; i < right.length; i++) if (answered[i] > 0) total += right[i] ** 2 / answered[i];
  return total;
}

/** −2 log L, with each pattern at its own share of right answers. */
function deviance({ right, answered }: PatternCounts): number {
  return 2 * sum(answered.map((count, i) => (count > 0 ? count * entropy(right[i] / count) : 0)));
}

function pool(counts: PatternCounts, set: number): PatternCounts {
  const [right, answered] = [new Float64Array(set + 1), new Float64Array(set + 1)];
  for (let pattern = 0; pattern < counts.right.length; pattern++) {
    right[pattern & set] += counts.right[pattern];
    answered[pattern & set] += counts.answered[pattern];
  }
  return { right, answered };
}

/** `excess` is the masters' right answers beyond what the same patterns of the other skills give. */
function compare({ right, answered }: PatternCounts, bit: number): { excess: number; contrast: number } {
  let excess = 0;
  let contrast = 0;
  for (let having = bit; having < right.length; having = (having + 1) | bit) {
    if (answered[having] === 0) continue;
    const share = answered[having] / (answered[having] + answered[having - bit]);
    excess += right[having] - share * (right[having] + right[having - bit]);
    contrast += share * answered[having - bit];
  }
  return { excess, contrast };
}

function explainedWithEach(
  tally: Tally,
  item: number,
  own: readonly number[],
  others: readonly number[],
): number[] {
  const patterns = groupPatterns(tally, own);
  const size = 2 ** (own.length + 1);
  const [right, answered] = [new Float64Array(others.length * size), new Float64Array(others.length * size)];
  for (let group = 0, at = item * patterns.length; group < patterns.length; group++, at++) {
    if (tally.answered[at] === 0) continue;
    for (let i = 0; i < others.length; i++) {
      const cell = i * size + 2 * patterns[group] + tally.profiles[group * tally.skillCount + others[i]];
      right[cell] += tally.right[at];
      answered[cell] += tally.answered[at];
    }
  }
  return others.map((_, i) =>
    squares({
      right: right.subarray(i * size, (i + 1) * size),
      answered: answered.subarray(i * size, (i + 1) * size),
    }),
  );
}
