import type { OpenModel, Tensor } from "../../contracts/model.ts";
import { sum } from "../../numerics/statistics.ts";
import type { BloomCard } from "./card.ts";
import type { Judge, Verdict } from "./coach.ts";
import { ENGLISH, unfamiliarity, unfamiliarityToPrior } from "./familiarity.ts";
import { poolWeight } from "./pool-weight.ts";
import { readByPrior } from "./prior/read.ts";
import { coarsen, parseText, type Reading } from "./reading.ts";
import { createEncoder, type Encoder, type TermRow, wordTerm } from "./terms.ts";

/** A server answers many requests with one card, and indexing its vocabulary costs more than a request. */
const encoders = new WeakMap<BloomCard, Encoder>();

/** A dataset's model, weighted for one file's texts. */
export function modelJudge(model: OpenModel<BloomCard>, file: readonly string[]): Judge {
  const { card } = model;
  const encoder = encoders.get(card) ?? createEncoder(card.vocabulary);
  encoders.set(card, encoder);
  const weight = card.reach && poolWeight(card.reach, encoder.lookUp, file);
  return { poolWeight: weight, judge: (texts) => judgeByModel(model, encoder, weight ?? 1, texts) };
}

async function judgeByModel(
  { sessions, card }: OpenModel<BloomCard>,
  encoder: Encoder,
  weight: number,
  texts: readonly string[],
): Promise<Verdict[]> {
  const parsed = texts.map(parseText);
  const rows = parsed.map(encoder.encode);
  const priors = parsed.map((text) => coarsen(readByPrior(text), card.levelCount));
  const { probabilities, evidence } = await sessions.model.run(inputsOf(rows, priors));
  const [, slots, width] = evidence.shape;
  const knows = (word: string): boolean => ENGLISH.has(word) || encoder.lookUp(wordTerm(word)) !== 0;
  return parsed.map((text, row) => {
    const attribution = priors[row].attribution.map((odds) => odds * card.priorWeight);
    shareOut(rows[row], evidence.data.subarray(row * slots * width), width, attribution);
    const own = {
      probabilities: Array.from(probabilities.data.subarray(row * width, (row + 1) * width)),
      attribution,
    };
    // The prior has nothing to put in the pool's place for another language.
    const standsAlone = weight === 1 || unfamiliarityToPrior(text) === "language";
    const isPriorAlone = card.vocabulary.analysis === "none" || (!standsAlone && weight === 0);
    return {
      ...(standsAlone ? own : weighted(own, priors[row], weight)),
      words: text.words,
      unfamiliarity: isPriorAlone ? unfamiliarityToPrior(text) : unfamiliarity(text, knows),
    };
  });
}

/** P ∝ pool^weight · prior^(1 − weight), which keeps each word's attribution a part of the score. */
function weighted(pool: Reading, prior: Reading, weight: number): Reading {
  const odds = pool.probabilities.map(
    (own, level) => own ** weight * prior.probabilities[level] ** (1 - weight),
  );
  const total = sum(odds);
  return {
    probabilities: odds.map((one) => one / total),
    attribution: pool.attribution.map((own, cell) => weight * own + (1 - weight) * prior.attribution[cell]),
  };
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
  attribution: Float32Array,
): void {
  for (let slot = 0; slot < firstWords.length; slot++) {
    for (let level = 0; level < width; level++) {
      const half = evidence[slot * width + level] / 2;
      attribution[firstWords[slot] * width + level] += half;
      attribution[lastWords[slot] * width + level] += half;
    }
  }
}
