import { partialDot } from "../../../numerics/cholesky.ts";
import type { Random } from "../../../numerics/random.ts";
import { dot, mean, range, sum } from "../../../numerics/statistics.ts";
import { chiSquareTail } from "../../../numerics/tails.ts";
import { type BinaryExam, samplePositions } from "../data/exam.ts";
import type { ResponseModel } from "../model/response-model.ts";
import { countShared, type ItemBits, packAnswers, wholeExamBits } from "./answer-bits.ts";
import { figure, LEVEL, largestPositions, type PairResidual, type Residuals } from "./checks.ts";
import { groupPatterns, type Tally } from "./tally.ts";

/** Pairs grow with the square of the items, so a larger exam is judged on a random part. */
export const MAX_PAIRED_ITEMS = 200;
/** Pairs × students. */
const MAX_COMPARISONS = 2 ** 26;
const MAX_MAPPED_ITEMS = 40;
const MAX_WORST_PAIRS = 10;
const MIN_STUDENTS = 10;
/** With a rarer combination of answers than this, one student can make a large correlation. */
const MIN_EXPECTED = 3;

interface Pair extends Observed {
  /** Positions among the paired items, the later one first. */
  readonly row: number;
  readonly column: number;
  readonly predicted: number;
}

interface Observed {
  readonly observed: number;
  readonly students: number;
  /** The students expected in the rarest of the four combinations, were the items unrelated. */
  readonly rarest: number;
}

/** SRMSR = √(mean over item pairs of (observed − predicted correlation)²) (Maydeu-Olivares 2013). */
export function checkResiduals(
  exam: BinaryExam,
  names: readonly string[],
  model: ResponseModel,
  tally: Tally,
  random: Random,
): Residuals | null {
  const items = samplePositions(random, names.length, MAX_PAIRED_ITEMS);
  const students = samplePositions(random, exam.studentCount, (2 * MAX_COMPARISONS) / items.length ** 2);
  const isWhole = items.length * students.length === exam.answers.length;
  const bits = isWhole ? wholeExamBits(exam) : packAnswers(exam, items, students);
  const standardised = items.map((item) => standardisedChances(model, tally, item));
  const pairs: Pair[] = [];
  for (let row = 1; row < items.length; row++) {
    for (let column = 0; column < row; column++) {
      const seen = observe(bits[row], bits[column]);
      if (!seen) continue;
      const predicted = partialDot(standardised[row], standardised[column], 0, tally.students.length);
      pairs.push({ row, column, ...seen, predicted });
    }
  }
  if (pairs.length === 0) return null;
  const paired = items.map((item) => names[item]);
  const worst = largestPositions(
    pairs.map((pair) => Math.abs(zScore(pair))),
    MAX_WORST_PAIRS,
  );
  return {
    srmsr: figure(Math.sqrt(mean(pairs.map(({ observed, predicted }) => (observed - predicted) ** 2)))),
    srmsrByChance: figure(
      Math.sqrt(mean(pairs.map((pair) => (1 - pair.predicted ** 2) ** 2 / pair.students))),
    ),
    pairCount: pairs.length,
    significantCount: pairs.filter((pair) => isSignificant(pair, pairs.length)).length,
    ...heatMap(pairs, paired),
    worstPairs: worst.map((position) => describePair(pairs[position], paired, pairs.length)),
  };
}

/** Over the students who answered both. */
function observe(a: ItemBits, b: ItemBits): Observed | undefined {
  const students = countShared(a.answered, b.answered);
  if (students < MIN_STUDENTS) return undefined;
  const [p, q] = [countShared(a.right, b.answered) / students, countShared(b.right, a.answered) / students];
  const rarest = students * Math.min(p, 1 - p) * Math.min(q, 1 - q);
  if (rarest === 0) return undefined;
  const covariance = countShared(a.right, b.right) / students - p * q;
  return { observed: covariance / Math.sqrt(p * (1 - p) * q * (1 - q)), students, rarest };
}

/** Answers are independent within a profile, so the dot product of two of these is the predicted correlation. */
function standardisedChances(model: ResponseModel, tally: Tally, item: number): Float64Array {
  const patterns = groupPatterns(tally, model.itemSkills[item]);
  const total = sum(tally.students);
  const chances = new Float64Array(patterns.length);
  for (let group = 0; group < chances.length; group++) chances[group] = model.chances[item][patterns[group]];
  const p = dot(chances, tally.students) / total;
  for (let group = 0; group < chances.length; group++) {
    chances[group] = (chances[group] - p) * Math.sqrt(tally.students[group] / (total * p * (1 - p)));
  }
  return chances;
}

function zScore({ observed, predicted, students }: Pair): number {
  return (observed - predicted) * Math.sqrt(students);
}

function isSignificant(pair: Pair, pairCount: number): boolean {
  const squared = zScore(pair) ** 2;
  return pair.rarest >= MIN_EXPECTED && squared > 1 && chiSquareTail(squared, 1) < LEVEL / pairCount;
}

function describePair(pair: Pair, names: readonly string[], pairCount: number): PairResidual {
  return {
    items: [names[pair.column], names[pair.row]],
    observed: figure(pair.observed),
    predicted: figure(pair.predicted),
    students: pair.students,
    significant: isSignificant(pair, pairCount),
  };
}

function heatMap(pairs: readonly Pair[], names: readonly string[]): Pick<Residuals, "items" | "matrix"> {
  const worst = new Float64Array(names.length);
  const residuals = names.map((_, row) => new Array<number | null>(row).fill(null));
  for (const pair of pairs) {
    residuals[pair.row][pair.column] = figure(pair.observed - pair.predicted);
    for (const end of [pair.row, pair.column]) worst[end] = Math.max(worst[end], Math.abs(zScore(pair)));
  }
  const mapped = largestPositions(worst, MAX_MAPPED_ITEMS).sort((a, b) => a - b);
  return {
    items: mapped.map((position) => names[position]),
    matrix: mapped.map((row, i) => range(i).map((j) => residuals[row][mapped[j]])),
  };
}
