import { range } from "../../../numerics/statistics.ts";
import type { Analysis, Vocabulary } from "../card.ts";
import { parseText, parseWords } from "../reading.ts";
import { termVisitor } from "../terms.ts";
import type { Example } from "./scorer.ts";

const MAX_TERMS = 60_000;
/** So many questions already hold more recurring terms than are kept. */
const MAX_READ = 25_000;
/** A pair, run or opening that only one question holds teaches nothing, and would quote it. */
export const MIN_QUESTIONS = 2;

/** The pool's commonest terms. */
export function buildVocabulary(analysis: Analysis, examples: readonly Example[]): Vocabulary {
  const numbers = new Map<string, number>();
  const frequencies = [0];
  const lastSeen = [-1];
  const visitTerms = termVisitor(analysis, (term) => {
    if (!numbers.has(term)) {
      numbers.set(term, frequencies.push(0) - 1);
      lastSeen.push(-1);
    }
    return numbers.get(term) ?? 0;
  });
  const [parse, stride] =
    analysis === "rich" ? [parseText, Math.ceil(examples.length / MAX_READ)] : [parseWords, 1];
  examples.forEach(({ text }, index) => {
    if (index % stride !== 0) return;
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
