import { minimise } from "../../../numerics/lbfgs.ts";
import { fitLinearSvm, type SparseRow, sparseDot } from "../../../numerics/linear-svm.ts";
import { softmaxInPlace } from "../../../numerics/probability.ts";
import type { Random } from "../../../numerics/random.ts";
import { argmax, clamp, dot, range, sum } from "../../../numerics/statistics.ts";
import { logPrior } from "../judge.ts";
import { groupedFolds } from "../near-duplicates.ts";
import { readByPrior } from "../prior/read.ts";
import { coarsen, parseText } from "../reading.ts";
import { createEncoder } from "../terms.ts";
import { measureReach } from "./reach.ts";
import type { Example, Scorer } from "./scorer.ts";
import { buildVocabulary } from "./vocabulary.ts";

const COST = 0.5;
const MIN_SCALE = 0.25;
const [MIN_BLEND_FOLDS, MAX_BLEND_FOLDS] = [4, 50];
/** Leaving out this share of a pool changes too little to fit it all again. */
const SPARE_SHARE = 0.05;
/** Two weights need no more held-out questions than this. */
const ENOUGH_TO_BLEND = 1000;
/** What is believed of the SVMs' weight and the prior's before any question is seen: a mean and a precision. */
const BELIEFS = [
  { mean: 1, precision: 0.25 },
  { mean: 1, precision: 4 },
];

/** One held-out question's log odds per level, from the SVMs and from the prior. */
interface Opinions {
  readonly scores: readonly [svm: number[], prior: number[]];
  readonly level: number;
}

/**
 * One linear SVM per level on words, characters, the opening and the prior's cues. Their scores and the prior are
 * then blended by two weights, fitted on questions that the SVMs did not see (stacking, Wolpert 1992). That gives
 * calibrated probabilities, and a small pool leans on the prior.
 */
export function fitLinear(examples: readonly Example[], levelCount: number, random: Random): Scorer {
  const vocabulary = buildVocabulary("rich", examples);
  const { encode } = createEncoder(vocabulary);
  const rows = examples.map(({ text }) => {
    const parsed = parseText(text);
    const pairCount = parsed.words.filter(({ opens }) => opens === "nothing").length;
    return { ...withIntercept(encode(parsed)), pairCount };
  });
  const fitSvms = (kept: readonly number[]): Float64Array[] =>
    range(levelCount).map((level) =>
      fitScaledSvm(
        kept.map((index) => rows[index]),
        kept.map((index) => (examples[index].level === level ? 1 : -1)),
        vocabulary.terms.length + 1,
        random,
      ),
    );
  const everyone = range(examples.length);
  const foldCount = clamp(Math.floor(examples.length / ENOUGH_TO_BLEND), MIN_BLEND_FOLDS, MAX_BLEND_FOLDS);
  const folds = groupedFolds(random, examples, foldCount);
  const opinions: Opinions[] = [];
  let svms: Float64Array[] = [];
  for (let fold = 0; fold < foldCount && opinions.length < ENOUGH_TO_BLEND; fold++) {
    svms = fitSvms(everyone.filter((index) => folds[index] !== fold));
    for (const index of everyone.filter((other) => folds[other] === fold)) {
      const { text, level } = examples[index];
      const prior = logPrior(coarsen(readByPrior(parseText(text)), levelCount));
      opinions.push({ scores: [svms.map((svm) => sparseDot(rows[index], svm)), prior], level });
    }
  }
  if (opinions.length > examples.length * SPARE_SHARE) svms = fitSvms(everyone);
  const [svmWeight, priorWeight] = blend(opinions);
  const weights = svms.map((svm) => svm.map((weight) => weight * svmWeight));
  const rightBy = (blended: readonly number[]): number =>
    opinions.filter((opinion) => argmax(blendedOdds(opinion, blended)) === opinion.level).length;
  const right = { pool: rightBy([svmWeight, priorWeight]), prior: rightBy([0, 1]) };
  const reach = measureReach(vocabulary, rows, examples, right);
  return { vocabulary, weights, biases: weights.map(([intercept]) => intercept), priorWeight, reach };
}

function blendedOdds({ scores: [svm, prior] }: Opinions, weights: ArrayLike<number>): number[] {
  return svm.map((score, level) => weights[0] * score + weights[1] * prior[level]);
}

/**
 * Each term is scaled by how well it tells this level from the rest, |log P(term | level) / P(term | rest)|, before
 * the SVM sees it (after Wang & Manning 2012). The weights that come back are for unscaled rows.
 */
function fitScaledSvm(
  rows: readonly SparseRow[],
  signs: readonly number[],
  width: number,
  random: Random,
): Float64Array {
  const [inside, outside] = [new Float64Array(width).fill(1), new Float64Array(width).fill(1)];
  rows.forEach(({ columns }, row) => {
    const counts = signs[row] > 0 ? inside : outside;
    for (let slot = 0; slot < columns.length; slot++) counts[columns[slot]]++;
  });
  const balance = sum(outside) / sum(inside);
  const scales = inside.map(
    (count, term) => MIN_SCALE + Math.abs(Math.log((balance * count) / outside[term])),
  );
  scales[0] = 1;
  const scaleRows = (factors: Float64Array): void => {
    for (const { columns, values } of rows) {
      for (let slot = 0; slot < columns.length; slot++) values[slot] *= factors[columns[slot]];
    }
  };
  // In place and back again, because a copy of a large pool's rows takes hundreds of megabytes.
  scaleRows(scales);
  const weights = fitLinearSvm({ rows, width, signs, cost: COST, loss: "squared-hinge" }, random);
  scaleRows(scales.map((scale) => 1 / scale));
  return weights.map((weight, term) => weight * scales[term]);
}

/** No term has the number 0, so that column can hold the constant. */
function withIntercept({ columns, values }: SparseRow): SparseRow {
  const row = {
    columns: new Int32Array(columns.length + 1),
    values: new Float32Array(values.length + 1).fill(1),
  };
  row.columns.set(columns, 1);
  row.values.set(values, 1);
  return row;
}

/** The most probable weights of softmax(a · svm + b · prior), neither below zero. */
function blend(opinions: readonly Opinions[]): Float64Array {
  const best = minimise(
    (point, gradient) => {
      let value = 0;
      for (const opinion of opinions) {
        const { scores, level } = opinion;
        const shares = blendedOdds(opinion, point);
        const own = shares[level];
        value += softmaxInPlace(shares) - own;
        for (const source of [0, 1]) gradient[source] += dot(shares, scores[source]) - scores[source][level];
      }
      BELIEFS.forEach(({ mean, precision }, source) => {
        value += (precision * (point[source] - mean) ** 2) / 2;
        gradient[source] += precision * (point[source] - mean);
      });
      return value;
    },
    BELIEFS.map(({ mean }) => mean),
  );
  return best.map((weight) => Math.max(0, weight));
}
