import { mix32 } from "../../../numerics/hash.ts";
import { range } from "../../../numerics/statistics.ts";
import type { Analysis, Vocabulary } from "../card.ts";
import { parseText, parseWords } from "../reading.ts";
import { termVisitor } from "../terms.ts";
import type { Example } from "./scorer.ts";

/** Rows hold a term's number in 16 bits. */
const MAX_TERMS = 60_000;
/** So many questions already hold more recurring terms than are kept, and blend as a larger pool would. */
const SAMPLE_SIZE = 25_000;
/** A pair, run or opening that only one question holds teaches nothing, and would quote it. */
export const MIN_QUESTIONS = 2;

/** By a hash, since every fourth row of a file that runs through the levels in turn would lack half of them. */
export function isSampled(index: number, count: number): boolean {
  return mix32(index) % Math.ceil(count / SAMPLE_SIZE) === 0;
}

/** The pool's commonest terms. */
export function buildVocabulary(analysis: Analysis, examples: readonly Example[]): Vocabulary {
  const numbers = new Map<string, number>();
  const frequencies = [0];
  const lastSeen = [-1];
  const visitTerms = termVisitor(analysis, (term) => {
    const known = numbers.get(term);
    if (known !== undefined) return known;
    numbers.set(term, frequencies.push(0) - 1);
    return lastSeen.push(-1) - 1;
  });
  const parse = analysis === "rich" ? parseText : parseWords;
  examples.forEach(({ text }, index) => {
    if (analysis === "rich" && !isSampled(index, examples.length)) return;
    visitTerms(parse(text), (_, column) => {
      if (lastSeen[column] !== index) frequencies[column]++;
      lastSeen[column] = index;
    });
  });
  const names = [...numbers.keys()];
  const kept = range(names.length)
    .filter((index) => frequencies[index + 1] >= MIN_QUESTIONS || /^(?:word|cue):/.test(names[index]))
    .sort((a, b) => frequencies[b + 1] - frequencies[a + 1] || (names[a] < names[b] ? -1 : 1))
    .slice(0, MAX_TERMS);
  return { analysis, terms: kept.map((index) => names[index]) };
}
