import { fillGrid, hasPartialCredit } from "../../../../contracts/responses.ts";
import { clamp, mean, range } from "../../../../numerics/statistics.ts";
import type { Exam } from "../../data/exam.ts";

/** Even a mark out of 100 is one piece of work, judged once. */
const MAX_TRIALS = 8;
/** For an item whose full marks say nothing of its parts, such as a share of one point. */
const USUAL_PARTS = 4;
/** The correlation between an item's points that is expected, and the answers that this belief is worth. */
const [PRIOR_CORRELATION, PRIOR_ANSWERS] = [0.1, 40];
const MAX_STUDENTS = 1000;
const MAX_PARTNERS = 6;

/**
 * Per item, how many independent right-or-wrong answers its mark is worth. Points that are won and lost
 * together, with correlation φ, make m of them worth n = m / (1 + (m − 1) φ), as in the beta-binomial.
 * One φ for the exam comes from moments: a share y has variance V = p (1 − p) / n about its student's p, and
 * E y (1 − y) = p (1 − p) − V, where V is the variance of y that items of the same skills do not share.
 */
export function effectiveTrials(exam: Exam): number[] {
  const { responses, itemSkills, points } = exam;
  if (!hasPartialCredit(responses)) return itemSkills.map(() => 1);
  const columns = shareColumns(exam);
  const parts = columns.map((shares, item) => {
    if (!shares.some((share) => share > 0 && share < 1)) return 1;
    const full = points?.[item] ?? 1;
    return Math.max(
      full >= 2 ? full : 1,
      Math.min(USUAL_PARTS, new Set(shares.filter((share) => share > 0 && share < 1)).size + 1),
    );
  });

  let [excess, room] = [PRIOR_CORRELATION * PRIOR_ANSWERS * 0.1, PRIOR_ANSWERS * 0.1];
  columns.forEach((shares, item) => {
    const partners = parts[item] > 1 ? partnersOf(exam, item) : [];
    if (partners.length === 0) return;
    const given = shares.filter((share) => share >= 0);
    const own = Math.max(
      0,
      covariance(shares, shares) - mean(partners.map((other) => covariance(shares, columns[other]))),
    );
    const binomial = own + mean(given.map((share) => share * (1 - share)));
    excess += given.length * (own - binomial / parts[item]);
    room += given.length * binomial * (1 - 1 / parts[item]);
  });
  const correlation = clamp(excess / room, 0, 1);
  return parts.map((count) => Math.min(MAX_TRIALS, count / (1 + (count - 1) * correlation)));
}

/** Per item, the shares of evenly spaced students, negative where there is none. */
function shareColumns({ responses }: Exam): Float32Array[] {
  const count = Math.min(MAX_STUDENTS, responses.studentCount);
  const columns = range(responses.itemCount).map(() => new Float32Array(count));
  const [row, values] = [
    new Float32Array(responses.itemCount),
    responses.distinct.map(({ credit }) => credit + 1),
  ];
  for (let at = 0; at < count; at++) {
    fillGrid(row, responses, values, Math.floor((at * responses.studentCount) / count));
    for (let item = 0; item < row.length; item++) columns[item][at] = row[item] - 1;
  }
  return columns;
}

function partnersOf({ itemSkills }: Exam, item: number): number[] {
  const skills = itemSkills[item];
  const isAlike = (other: number): boolean =>
    other !== item &&
    itemSkills[other].length === skills.length &&
    itemSkills[other].every((skill, at) => skill === skills[at]);
  return range(itemSkills.length).filter(isAlike).slice(0, MAX_PARTNERS);
}

/** Over the students who answered both. */
function covariance(a: Float32Array, b: Float32Array): number {
  let [count, sumA, sumB, products] = [0, 0, 0, 0];
  for (let at = 0; at < a.length; at++) {
    if (a[at] >= 0 && b[at] >= 0)
      [count, sumA, sumB, products] = [count + 1, sumA + a[at], sumB + b[at], products + a[at] * b[at]];
  }
  return count < 2 ? 0 : (products - (sumA * sumB) / count) / (count - 1);
}
