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
  const sets = texts.map(wordHashes);
  const parents = range(texts.length);
  const rootOf = (text: number): number => {
    let at = text;
    for (; parents[at] !== at; at = parents[at]) parents[at] = parents[parents[at]];
    return at;
  };
  // Each text points to the one before it in its bucket.
  const previous = new Int32Array(texts.length);
  for (let band = 0; band < BANDS; band++) {
    const latest = new Map<number, number>();
    sets.forEach((set, text) => {
      const key = bandKey(set, band);
      previous[text] = latest.get(key) ?? -1;
      latest.set(key, text);
      for (
        let other = previous[text], tried = 0;
        other >= 0 && tried < MAX_PER_BUCKET;
        other = previous[other], tried++
      ) {
        const a = rootOf(text);
        const b = rootOf(other);
        if (a !== b && areAlike(set, sets[other])) parents[Math.max(a, b)] = Math.min(a, b);
      }
    });
  }
  return parents.map(rootOf);
}

/** The hashes of a text's words, each once and in rising order. */
function wordHashes(text: string): number[] {
  const hashes = Int32Array.from(splitWords(text).map(({ key }) => hashText(key))).sort();
  return Array.from(hashes).filter((hash, at) => hash !== hashes[at - 1]);
}

function bandKey(set: readonly number[], band: number): number {
  let key = 0;
  for (let hash = 0; hash < HASHES_PER_BAND; hash++) {
    const salt = mix32(1 + band * HASHES_PER_BAND + hash);
    let least = 2 ** 31 - 1;
    // Flipping the top bit keeps the order, in signed integers.
    for (let at = 0; at < set.length; at++) least = Math.min(least, mix32(set[at] ^ salt) ^ (1 << 31));
    key = mix32(key ^ least);
  }
  // A signed key is a small integer to V8, which a Map finds sooner.
  return key | 0;
}

/** Stops as soon as more words are unshared than the overlap allows, which for most pairs is early. */
function areAlike(a: readonly number[], b: readonly number[]): boolean {
  const total = a.length + b.length;
  let unshared = 0;
  for (let i = 0, j = 0; i < a.length || j < b.length; ) {
    if (i < a.length && j < b.length && a[i] === b[j]) {
      i++;
      j++;
      continue;
    }
    if (j === b.length || (i < a.length && a[i] < b[j])) i++;
    else j++;
    unshared++;
    if ((total - unshared) / (total + unshared) < MIN_OVERLAP) return false;
  }
  return true;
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
