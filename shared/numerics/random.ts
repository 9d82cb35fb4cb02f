import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import { hashText } from "./hash.ts";
import { softmaxInPlace } from "./probability.ts";
import { range } from "./statistics.ts";

/** Uniform on the open interval (0, 1). It can be given to d3-random as a `source`. */
export type Random = () => number;

/** An independent stream for each list of labels, such as `seededRandom(seed, "folds")`. */
export function seededRandom(...labels: readonly (string | number | null)[]): Random {
  const text = labels.join("\u001f");
  const generator = xoroshiro128plusFromState([1, 2, 3, 4].map((salt) => hashText(text, salt) | 0));
  return () => ((generator.next() >>> 0) + 0.5) / 2 ** 32;
}

export function randomIndex(random: Random, length: number): number {
  return Math.floor(random() * length);
}

export function uniform(random: Random, low: number, high: number): number {
  return low + (high - low) * random();
}

/** Fisher-Yates, in place. */
export function shuffle<List extends { length: number; [index: number]: unknown }>(
  random: Random,
  list: List,
): List {
  for (let last = list.length - 1; last > 0; last--) {
    const other = randomIndex(random, last + 1);
    const held = list[last];
    list[last] = list[other];
    list[other] = held;
  }
  return list;
}

/** An index drawn in proportion to its weight. */
export function weightedIndex(random: Random, weights: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < weights.length; i++) total += weights[i];
  let remaining = random() * total;
  for (let i = 0; i < weights.length - 1; i++) {
    remaining -= weights[i];
    if (remaining < 0) return i;
  }
  return weights.length - 1;
}

/**
 * A fold for each unit. Units are shuffled, then dealt stratum by stratum, so that folds differ in size
 * by at most one and each gets its share of every stratum.
 */
export function assignFolds(random: Random, strata: ArrayLike<number>, folds: number): Uint8Array {
  const order = shuffle(random, range(strata.length)).sort((a, b) => strata[a] - strata[b]);
  const assigned = new Uint8Array(strata.length);
  order.forEach((unit, position) => {
    assigned[unit] = position % folds;
  });
  return assigned;
}

/** An index drawn in proportion to exp(weight). The weights are overwritten. */
export function drawByLogWeight(random: Random, logWeights: number[] | Float64Array): number {
  softmaxInPlace(logWeights);
  return weightedIndex(random, logWeights);
}
