import { UNANSWERED } from "../../../contracts/responses.ts";
import type { Random } from "../../../numerics/random.ts";
import { sum } from "../../../numerics/statistics.ts";
import { type BinaryExam, samplePositions } from "../data/exam.ts";
import type { ItemFlag } from "./checks.ts";

/** What the answers say of an item without any model, so that no constraint of a fit can hide a fault. */
export interface ItemScore {
  readonly answered: number;
  readonly rightShare: number;
  /** With the mean score on the student's other items. */
  readonly restCorrelation: number | null;
  /** The same, with as much weight again on the items that share its skills. */
  readonly relatedCorrelation: number | null;
  /** The students behind the correlations. */
  readonly compared: number;
}

/** Correlations from this many answers are as exact as anyone needs. */
const MAX_ANSWERS = 2 ** 19;
const MIN_SPREAD = 1e-9;

const MIN_TO_FLAG = 10;
/** One-sided, at 5%. */
const Z_FLAG = 1.645;
/** Below these correlations an item works against the others, or adds next to nothing. */
const REVERSED = -0.1;
const WEAK = 0.1;
/** A useful item correlates at least this much, which a weak one must be shown not to reach. */
const USEFUL = 0.2;
/** A key that this share of students agree with is not the fault. */
const KEY_ACCEPTED = 0.85;

/** Per item, the running sums for a correlation of x with y. */
const [COUNT, X, XX, Y, YY, XY, WIDTH] = [0, 1, 2, 3, 4, 5, 6];

export function scoreItems(exam: BinaryExam, random: Random): ItemScore[] {
  const { answers, itemSkills, studentCount } = exam;
  const [answered, balance] = [new Int32Array(itemSkills.length), new Int32Array(itemSkills.length)];
  for (let at = 0; at < answers.length; ) {
    for (let item = 0; item < itemSkills.length; item++, at++) {
      answered[item] += answers[at] & 1;
      balance[item] += answers[at];
    }
  }
  const means = Float64Array.from(
    balance,
    (rightLessWrong, item) => rightLessWrong / Math.max(1, answered[item]),
  );
  const [rest, related] = [new Float64Array(WIDTH * means.length), new Float64Array(WIDTH * means.length)];
  for (const student of samplePositions(random, studentCount, (studentCount * MAX_ANSWERS) / sum(answered))) {
    addStudent(exam, student, means, rest, related);
  }
  return itemSkills.map((_, item) => ({
    answered: answered[item],
    rightShare: (1 + means[item]) / 2,
    restCorrelation: correlationAt(rest, WIDTH * item),
    relatedCorrelation: correlationAt(related, WIDTH * item),
    compared: rest[WIDTH * item + COUNT],
  }));
}

/** From the answers alone, because a monotone model flattens a wrongly keyed item and so hides it. */
export function scoreFlag({
  answered,
  rightShare,
  relatedCorrelation,
  compared,
}: ItemScore): ItemFlag | undefined {
  if (answered >= MIN_TO_FLAG && (rightShare === 0 || rightShare === 1)) return "no-discrimination";
  if (compared < MIN_TO_FLAG || relatedCorrelation === null) return undefined;
  const highest = Math.tanh(Math.atanh(Math.max(-1, relatedCorrelation)) + Z_FLAG / Math.sqrt(compared - 3));
  if (relatedCorrelation < REVERSED && highest < 0 && rightShare < KEY_ACCEPTED) return "likely-wrong-key";
  return relatedCorrelation < WEAK && highest < USEFUL ? "no-discrimination" : undefined;
}

/** A score is a mark less its item's mean, so that students who had different items compare. */
function addStudent(
  { answers, itemSkills, skillCount }: BinaryExam,
  student: number,
  means: Float64Array,
  rest: Float64Array,
  related: Float64Array,
): void {
  const offset = student * means.length;
  // Per skill, and last over all items.
  const totals = new Array<number>(skillCount + 1).fill(0);
  const counts = totals.slice();
  for (let item = 0; item < means.length; item++) {
    if (answers[offset + item] === UNANSWERED) continue;
    const score = answers[offset + item] - means[item];
    for (let i = 0; i <= itemSkills[item].length; i++) {
      const slot = i < itemSkills[item].length ? itemSkills[item][i] : skillCount;
      totals[slot] += score;
      counts[slot]++;
    }
  }
  for (let item = 0; item < means.length && counts[skillCount] > 1; item++) {
    if (answers[offset + item] === UNANSWERED) continue;
    const score = answers[offset + item] - means[item];
    let total = 0;
    let count = 0;
    for (const skill of itemSkills[item]) {
      total += totals[skill] - score;
      count += counts[skill] - 1;
    }
    const others = (totals[skillCount] - score) / (counts[skillCount] - 1);
    addPair(rest, WIDTH * item, score, others);
    addPair(related, WIDTH * item, score, others + (count > 0 ? total / count : others));
  }
}

function addPair(sums: Float64Array, at: number, x: number, y: number): void {
  sums[at + COUNT]++;
  sums[at + X] += x;
  sums[at + XX] += x * x;
  sums[at + Y] += y;
  sums[at + YY] += y * y;
  sums[at + XY] += x * y;
}

function correlationAt(sums: Float64Array, at: number): number | null {
  const centredProducts = (product: number, a: number, b: number): number =>
    sums[at + product] - (sums[at + a] * sums[at + b]) / sums[at + COUNT];
  const [spreadX, spreadY] = [centredProducts(XX, X, X), centredProducts(YY, Y, Y)];
  return spreadX > MIN_SPREAD && spreadY > MIN_SPREAD
    ? centredProducts(XY, X, Y) / Math.sqrt(spreadX * spreadY)
    : null;
}
