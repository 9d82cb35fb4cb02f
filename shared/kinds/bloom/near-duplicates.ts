import { hashText, mix32 } from "../../numerics/hash.ts";
import { assignFolds, type Random } from "../../numerics/random.ts";
import { range } from "../../numerics/statistics.ts";
import { splitWords } from "./words.ts";

/** Shared words over all words of the two questions. */
const MIN_OVERLAP = 0.7;
/** Two questions at that overlap share a band with probability 1 − (1 − 0.7³)²⁰ > 0.999. */
const BANDS = 20;
const HASHES_PER_BAND = 3;
/** Keeps the work linear where thousands of questions follow one template. */
const MAX_PER_BUCKET = 8;

/**
 * For each text, the first text of its group of near-duplicates. Candidates are found by MinHash (Broder 1997),
 * so that not every pair is compared, and are then checked exactly.
 */
export function groupNearDuplicates(texts: readonly string[]): number[] {
  const sets = texts.map((text) => new Set(splitWords(text).map(({ key }) => hashText(key))));
  const parents = range(texts.length);
  const rootOf = (text: number): number => {
    let at = text;
    for (; parents[at] !== at; at = parents[at]) parents[at] = parents[parents[at]];
    return at;
  };
  for (let band = 0; band < BANDS; band++) {
    const buckets = new Map<number, number[]>();
    sets.forEach((set, text) => {
      const key = bandKey(set, band);
      const bucket = buckets.get(key) ?? [];
      for (const other of bucket) {
        const [a, b] = [rootOf(text), rootOf(other)];
        if (a !== b && overlap(set, sets[other]) >= MIN_OVERLAP) parents[Math.max(a, b)] = Math.min(a, b);
      }
      if (bucket.push(text) > MAX_PER_BUCKET) bucket.shift();
      buckets.set(key, bucket);
    });
  }
  return parents.map(rootOf);
}

function bandKey(set: ReadonlySet<number>, band: number): number {
  let key = 0;
  for (let hash = 0; hash < HASHES_PER_BAND; hash++) {
    const salt = mix32(1 + band * HASHES_PER_BAND + hash);
    let least = 2 ** 32;
    for (const word of set) least = Math.min(least, mix32(word ^ salt));
    key = mix32(key ^ least);
  }
  return key;
}

function overlap(a: ReadonlySet<number>, b: ReadonlySet<number>): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  return a.size + b.size === 0 ? 1 : shared / (a.size + b.size - shared);
}

/** A fold per question, with each group whole in one fold and the levels spread evenly. */
export function groupedFolds(
  random: Random,
  questions: readonly { group: number; level: number }[],
  folds: number,
): number[] {
  const levels = new Map(questions.map(({ group, level }) => [group, level]));
  const assigned = assignFolds(random, [...levels.values()], folds);
  const foldOf = new Map([...levels.keys()].map((group, index) => [group, assigned[index]]));
  return questions.map(({ group }) => foldOf.get(group) ?? 0);
}
