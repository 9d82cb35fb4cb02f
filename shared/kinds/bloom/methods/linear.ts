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
import { buildVocabulary, isSampled } from "./vocabulary.ts";

const COST = 0.5;
const MIN_SCALE = 0.25;
/** A small pool's SVMs settle within these visits. A large pool's are as accurate after two passes as when settled. */
const [MIN_VISITS, MIN_PASSES] = [50_000, 2];
const [MIN_BLEND_FOLDS, MAX_BLEND_FOLDS] = [4, 50];
/** Two weights need no more held-out questions than this. */
const ENOUGH_TO_BLEND = 1000;
/** Normal priors on the two stacking weights: of the SVMs, and of the built-in prior. */
const WEIGHT_PRIORS = [
  { mean: 1, precision: 0.25 },
  { mean: 1, precision: 4 },
];

/** One held-out question's log odds per level, from the SVMs and from the prior. */
interface StackedScores {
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
  const rows = examples.map(({ text, level }) => {
    const parsed = parseText(text);
    const pairCount = parsed.words.filter(({ opens }) => opens === "nothing").length;
    const { columns, values } = withIntercept(encode(parsed));
    return { columns, values, level, pairCount };
  });
  const fitSvms = (kept: readonly number[]): Float64Array[] =>
    fitScaledSvms(
      kept.map((index) => rows[index]),
      levelCount,
      vocabulary.terms.length + 1,
      random,
    );
  const everyone = range(examples.length);
  const foldCount = clamp(Math.floor(examples.length / ENOUGH_TO_BLEND), MIN_BLEND_FOLDS, MAX_BLEND_FOLDS);
  const folds = groupedFolds(random, examples, foldCount);
  const heldOut: StackedScores[] = [];
  for (let fold = 0; fold < foldCount && heldOut.length < ENOUGH_TO_BLEND; fold++) {
    const svms = fitSvms(everyone.filter((index) => folds[index] !== fold && isSampled(index, rows.length)));
    for (const index of everyone.filter((other) => folds[other] === fold)) {
      const { text, level } = examples[index];
      const prior = logPrior(coarsen(readByPrior(parseText(text)), levelCount));
      heldOut.push({ scores: [svms.map((svm) => sparseDot(rows[index], svm)), prior], level });
    }
  }
  const [svmWeight, priorWeight] = blend(heldOut);
  const weights = fitSvms(everyone).map((svm) => svm.map((weight) => weight * svmWeight));
  const rightBy = (blended: readonly number[]): number =>
    heldOut.filter((question) => argmax(blendedOdds(question, blended)) === question.level).length;
  const right = { pool: rightBy([svmWeight, priorWeight]), prior: rightBy([0, 1]) };
  const reach = measureReach(vocabulary, rows, examples, right);
  return { vocabulary, weights, biases: weights.map(([intercept]) => intercept), priorWeight, reach };
}

function blendedOdds({ scores: [svm, prior] }: StackedScores, weights: ArrayLike<number>): number[] {
  return svm.map((score, level) => weights[0] * score + weights[1] * prior[level]);
}

/**
 * One SVM per level. Each term is scaled by how well it tells that level from the rest,
 * |log P(term | level) / P(term | rest)| (after Wang & Manning 2012). The weights are for unscaled rows.
 */
function fitScaledSvms(
  rows: readonly (SparseRow & { readonly level: number })[],
  levelCount: number,
  width: number,
  random: Random,
): Float64Array[] {
  const holding = range(levelCount).map(() => new Float64Array(width));
  for (const { columns, level } of rows) {
    const counts = holding[level];
    for (let slot = 0; slot < columns.length; slot++) counts[columns[slot]]++;
  }
  const all = holding.reduce((total, counts) => total.map((count, term) => count + counts[term]));
  const maxVisits = Math.max(MIN_VISITS, MIN_PASSES * rows.length);
  return holding.map((counts, level) => {
    const [inside, outside] = [
      counts.map((count) => count + 1),
      counts.map((count, term) => all[term] - count + 1),
    ];
    const balance = sum(outside) / sum(inside);
    const variances = inside.map((count, term) =>
      term === 0 ? 1 : (MIN_SCALE + Math.abs(Math.log((balance * count) / outside[term]))) ** 2,
    );
    const signs = rows.map((row) => (row.level === level ? 1 : -1));
    return fitLinearSvm(
      { rows, width, signs, cost: COST, loss: "squared-hinge", variances, maxVisits },
      random,
    );
  });
}

/** No term has the number 0, so that column can hold the constant. */
function withIntercept({ columns, values }: SparseRow): SparseRow {
  const row = {
    columns: new Uint16Array(columns.length + 1),
    values: new Float32Array(values.length + 1).fill(1),
  };
  row.columns.set(columns, 1);
  row.values.set(values, 1);
  return row;
}

/** The most probable weights of softmax(a · svm + b · prior), neither below zero. */
function blend(heldOut: readonly StackedScores[]): Float64Array {
  const best = minimise(
    (point, gradient) => {
      let value = 0;
      for (const question of heldOut) {
        const { scores, level } = question;
        const shares = blendedOdds(question, point);
        const own = shares[level];
        value += softmaxInPlace(shares) - own;
        for (const source of [0, 1]) gradient[source] += dot(shares, scores[source]) - scores[source][level];
      }
      WEIGHT_PRIORS.forEach(({ mean, precision }, source) => {
        value += (precision * (point[source] - mean) ** 2) / 2;
        gradient[source] += precision * (point[source] - mean);
      });
      return value;
    },
    WEIGHT_PRIORS.map(({ mean }) => mean),
  );
  return best.map((weight) => Math.max(0, weight));
}
