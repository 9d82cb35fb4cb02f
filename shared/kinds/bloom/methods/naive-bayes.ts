import { range, sum } from "../../../numerics/statistics.ts";
import { createEncoder } from "../terms.ts";
import type { Example, Scorer } from "./scorer.ts";
import { buildVocabulary } from "./vocabulary.ts";

/**
 * Mead and Zhou's naive Bayes on stems: P(level | question) ∝ P(level) Π P(stem | level), each stem counted once
 * per question. Our own: P(stem | level) = (count + 1) / (total + vocabulary). Without the 1, as in their worked
 * example, one stem that a level never had rules it out.
 */
export function fitNaiveBayes(examples: readonly Example[], levelCount: number): Scorer {
  const vocabulary = buildVocabulary("stems", examples);
  const { encode } = createEncoder(vocabulary);
  const counts = range(levelCount).map(() => new Float64Array(vocabulary.terms.length + 1).fill(1, 1));
  const questions = range(levelCount).map(() => 1);
  for (const { parsed, level } of examples) {
    questions[level]++;
    for (const column of encode(parsed).columns) counts[level][column]++;
  }
  const weights = counts.map((own) => {
    const total = sum(own);
    return own.map((count) => count && Math.log(count / total));
  });
  return { vocabulary, weights, biases: questions.map(Math.log), priorWeight: 0 };
}
