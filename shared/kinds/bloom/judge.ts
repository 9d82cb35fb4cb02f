import type { OpenModel, Tensor } from "../../contracts/model.ts";
import type { BloomCard } from "./card.ts";
import type { Verdict } from "./coach.ts";
import { ENGLISH, strangeness, strangenessToPrior } from "./familiarity.ts";
import { readByPrior } from "./prior/read.ts";
import { coarsen, parseText, type Reading } from "./reading.ts";
import { createEncoder, type Encoder, type TermRow, wordTerm } from "./terms.ts";

/** A server answers many requests with one card, and indexing its vocabulary costs more than a request. */
const encoders = new WeakMap<BloomCard, Encoder>();

/** Runs a dataset's model on a few dozen texts. */
export async function judgeByModel(
  { sessions, card }: OpenModel<BloomCard>,
  texts: readonly string[],
): Promise<Verdict[]> {
  const encoder = encoders.get(card) ?? createEncoder(card.vocabulary);
  encoders.set(card, encoder);
  const parsed = texts.map(parseText);
  const rows = parsed.map(encoder.encode);
  const priors = parsed.map((text) => coarsen(readByPrior(text), card.levelCount));
  const { probabilities, evidence } = await sessions.model.run(inputsOf(rows, priors));
  const [, slots, width] = evidence.shape;
  const knows = (word: string): boolean => ENGLISH.has(word) || encoder.lookUp(wordTerm(word)) !== 0;
  return parsed.map((text, row) => {
    const credit = priors[row].credit.map((odds) => odds * card.priorWeight);
    shareOut(rows[row], evidence.data.subarray(row * slots * width), width, credit);
    return {
      probabilities: Array.from(probabilities.data.subarray(row * width, (row + 1) * width)),
      credit,
      words: text.words,
      strangeness: card.vocabulary.analysis === "none" ? strangenessToPrior(text) : strangeness(text, knows),
    };
  });
}

export function logPrior({ probabilities }: Reading): number[] {
  return probabilities.map(Math.log);
}

function inputsOf(rows: readonly TermRow[], priors: readonly Reading[]): Record<string, Tensor> {
  const slots = Math.max(1, ...rows.map(({ columns }) => columns.length));
  const [terms, values] = [new Float32Array(rows.length * slots), new Float32Array(rows.length * slots)];
  rows.forEach((row, index) => {
    terms.set(row.columns, index * slots);
    values.set(row.values, index * slots);
  });
  return {
    terms: { data: terms, shape: [rows.length, slots] },
    values: { data: values, shape: [rows.length, slots] },
    prior: {
      data: new Float32Array(priors.flatMap(logPrior)),
      shape: [rows.length, priors[0].probabilities.length],
    },
  };
}

/** Each term's evidence goes to its first and last word, half each. */
function shareOut(
  { firstWords, lastWords }: TermRow,
  evidence: Float32Array,
  width: number,
  credit: Float32Array,
): void {
  for (let slot = 0; slot < firstWords.length; slot++) {
    for (let level = 0; level < width; level++) {
      const half = evidence[slot * width + level] / 2;
      credit[firstWords[slot] * width + level] += half;
      credit[lastWords[slot] * width + level] += half;
    }
  }
}
