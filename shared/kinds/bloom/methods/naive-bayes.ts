import { range } from "../../../numerics/statistics.ts";
import { parseText } from "../reading.ts";
import { createEncoder } from "../terms.ts";
import type { Example, Scorer } from "./scorer.ts";
import { buildVocabulary } from "./vocabulary.ts";

/** How many questions the whole pool's share of a stem is worth to a level. */
const SMOOTHING = 10;
/** Stands for no question at all, whose logarithm a graph cannot hold. */
const NO_QUESTIONS = 1e-9;

/**
 * Mead and Zhou's naive Bayes: P(level | question) ∝ P(level) Π P(stem | level) over the question's stems, where
 * P(stem | level) is the share of the level's questions that hold the stem.
 *
 * The smoothing is our own, since one stem that a level never had would rule it out:
 * P(stem | level) = (holding + m · P(stem)) / (questions + m). Adding 1 instead would favour the rarest level
 * wherever a stem is rare, and reverses their worked example.
 */
export function fitNaiveBayes(examples: readonly Example[], levelCount: number): Scorer {
  const vocabulary = buildVocabulary("stems", examples);
  const { encode } = createEncoder(vocabulary);
  const pooled = new Float64Array(vocabulary.terms.length + 1);
  const holding = range(levelCount).map(() => pooled.slice());
  const questions = range(levelCount).map(() => 0);
  for (const { text, level } of examples) {
    questions[level]++;
    for (const column of encode(parseText(text)).columns) {
      holding[level][column]++;
      pooled[column] += 1 / examples.length;
    }
  }
  const weights = holding.map((counts, level) =>
    counts.map(
      (count, stem) => stem && Math.log((count + SMOOTHING * pooled[stem]) / (questions[level] + SMOOTHING)),
    ),
  );
  return {
    vocabulary,
    weights,
    biases: questions.map((count) => Math.log(count || NO_QUESTIONS)),
    priorWeight: 0,
  };
}
