import { range } from "../../../numerics/statistics.ts";
import { parseWords } from "../reading.ts";
import { createEncoder } from "../terms.ts";
import type { Example, Scorer } from "./scorer.ts";
import { buildVocabulary } from "./vocabulary.ts";

/** Stands for no question at all, whose logarithm a graph cannot hold. */
const NO_QUESTIONS = 1e-9;

/**
 * Mead and Zhou's naive Bayes: P(level | question) ∝ P(level) Π P(stem | level) over the question's stems, where
 * P(stem | level) is the share of the level's questions that hold the stem.
 *
 * The smoothing is our own, since one stem that a level never had would rule it out. Every share gains one question
 * of a level of average size. That is add-one smoothing where levels are equally common. Where they are not, adding
 * one to each would favour the rarest level, and reverse their worked example.
 */
export function fitNaiveBayes(examples: readonly Example[], levelCount: number): Scorer {
  const vocabulary = buildVocabulary("stems", examples);
  const { encode } = createEncoder(vocabulary);
  const holding = range(levelCount).map(() => new Float64Array(vocabulary.terms.length + 1));
  const questions = range(levelCount).map(() => 0);
  for (const { text, level } of examples) {
    questions[level]++;
    for (const column of encode(parseWords(text)).columns) holding[level][column]++;
  }
  const smoothing = levelCount / examples.length;
  const weights = holding.map((counts, level) =>
    counts.map((count, stem) => stem && Math.log(count / Math.max(1, questions[level]) + smoothing)),
  );
  return {
    vocabulary,
    weights,
    biases: questions.map((count) => Math.log(count || NO_QUESTIONS)),
    priorWeight: 0,
  };
}
