import { forEachResponse, type Response, type Responses, SKIPPED } from "../../../../contracts/responses.ts";
import { softmaxInPlace } from "../../../../numerics/probability.ts";
import { clamp, dot, mean, range, sum, variance } from "../../../../numerics/statistics.ts";
import type { Exam } from "../../data/exam.ts";

/** What a skip may be worth, as a share of a wrong answer, and the prior of each. It leans to "did not know". */
const WEIGHTS = [0, 0.25, 0.5, 0.75, 1];
const PRIOR = [0.16, 0.02, 0.03, 0.04, 0.75];
const PRIOR_FOR_BLOCKS = [0.97, 0.005, 0.005, 0.005, 0.015];
/** Below the first posterior mean a skip is no evidence, and above the second it is a wrong answer. */
const [AS_NOTHING, AS_WRONG] = [0.2, 0.7];

/**
 * How much of a wrong answer a skip is (our own estimator). With r a student's mean score on their other
 * answers, κ = (mean r of those who skip an item − that of all) / (mean r of those who get it wrong − that of
 * all), pooled over items. It is 0 where blanks fall by chance and 1 where skippers resemble those who are
 * wrong. Its standard error, were students' blanks dealt out at random, weighs it against the prior.
 */
export function learnSkipWeight(exam: Exam): number {
  const { responses } = exam;
  if (!responses.distinct.some(({ credit }, code) => credit === SKIPPED && responses.codes.includes(code)))
    return 1;
  const totals = itemTotals(responses);
  if (isByDesign(responses, totals)) return 0;
  const prior = blockedShare(exam, totals) > 0.5 ? PRIOR_FOR_BLOCKS : PRIOR;
  const { estimate, standardError } = skipContrast(responses, totals);
  const posterior = WEIGHTS.map(
    (weight, at) => Math.log(prior[at]) - ((clamp(estimate, -1, 2) - weight) / standardError) ** 2 / 2,
  );
  softmaxInPlace(posterior);
  return clamp((dot(posterior, WEIGHTS) - AS_NOTHING) / (AS_WRONG - AS_NOTHING), 0, 1);
}

interface ItemTotals {
  readonly shown: Float64Array;
  readonly skips: Float64Array;
  readonly earned: Float64Array;
  readonly skipsByStudent: Float64Array;
}

function itemTotals(responses: Responses): ItemTotals {
  const [shown, skips, earned] = [0, 1, 2].map(() => new Float64Array(responses.itemCount));
  const skipsByStudent = new Float64Array(responses.studentCount);
  forEachResponse(responses, (student, item, { credit }) => {
    shown[item]++;
    if (credit !== SKIPPED) earned[item] += credit;
    else [skips[item], skipsByStudent[student]] = [skips[item] + 1, skipsByStudent[student] + 1];
  });
  return { shown, skips, earned, skipsByStudent };
}

const MIN_STUDENTS = 6;
const MOSTLY_BLANK = 0.8;

/**
 * A plain table cannot tell a skip from an item that was not set. Versions, pools and "answer four of six"
 * leave everyone about the same number of blanks, more evenly than chance would; a bank leaves nearly all blank.
 */
function isByDesign({ studentCount }: Responses, { shown, skips, skipsByStudent }: ItemTotals): boolean {
  const byChance = sum(
    skips.map((count, item) => (shown[item] ? (count / shown[item]) * (1 - count / shown[item]) : 0)),
  );
  const isEven = mean(skipsByStudent) >= 1 && variance(skipsByStudent) < byChance / 3;
  return studentCount >= MIN_STUDENTS && (isEven || sum(skips) > MOSTLY_BLANK * sum(shown));
}

/** A block is missed by at least this share of a class, and its items by nearly the same students. */
const [MIN_BLOCK_SHARE, SAME_STUDENTS] = [0.15, 0.85];
/** Were its skippers those who did not know, the others would earn more than this. */
const KNOWERS_SCORE = 0.8;
const NEIGHBOURS = 8;

/**
 * The share of the skips that fall in blocks, as those of a booklet, an optional section or a missed day do.
 * A block on one skill could also be left by all who lack it, unless those who try it often fail.
 */
function blockedShare({ responses, itemSkills }: Exam, { shown, skips, earned }: ItemTotals): number {
  const together = range(itemSkills.length).map(() => new Float64Array(NEIGHBOURS));
  const lastSkipper = new Int32Array(itemSkills.length).fill(-1);
  const countPairs = (student: number, item: number, { credit }: Response): void => {
    if (credit !== SKIPPED) return;
    lastSkipper[item] = student;
    for (let gap = 1; gap <= NEIGHBOURS; gap++) {
      if (lastSkipper[item - gap] === student) together[item - gap][gap - 1]++;
      if (lastSkipper[item + gap] === student) together[item][gap - 1]++;
    }
  };
  forEachResponse(responses, countPairs);
  const blocked = new Set<number>();
  together.forEach((counts, item) => {
    counts.forEach((both, gap) => {
      const other = item + gap + 1;
      if (
        both < Math.max(4, MIN_BLOCK_SHARE * shown[item]) ||
        both < SAME_STUDENTS * (skips[item] + skips[other] - both)
      )
        return;
      const isOneSkill = itemSkills[item].some((skill) => itemSkills[other].includes(skill));
      if (!isOneSkill || earned[item] < KNOWERS_SCORE * (shown[item] - skips[item]))
        blocked.add(item).add(other);
    });
  });
  return sum([...blocked].map((item) => skips[item])) / sum(skips);
}

function skipContrast(
  responses: Responses,
  { shown, skips, earned }: ItemTotals,
): { estimate: number; standardError: number } {
  const means = earned.map((total, item) => total / Math.max(1, shown[item] - skips[item]));
  let [skipping, excessSquares, restSquares, failing, missed] = [0, 0, 0, 0, 0];
  for (let student = 0; student < responses.studentCount; student++) {
    let [surplus, answered, excess] = [0, 0, 0];
    forEachResponse(
      responses,
      (_, item, { credit }) => {
        if (credit !== SKIPPED) [surplus, answered] = [surplus + credit - means[item], answered + 1];
      },
      student,
      student + 1,
    );
    forEachResponse(
      responses,
      (_, item, { credit }) => {
        const isSkip = credit === SKIPPED;
        // One imagined average answer keeps a student with few answers from standing out.
        const rest = isSkip ? surplus / (answered + 1) : (surplus - credit + means[item]) / answered;
        const unusual = Number(isSkip) - skips[item] / shown[item];
        [skipping, excess] = [skipping + unusual * rest, excess + unusual];
        if (!isSkip) [failing, missed] = [failing + (means[item] - credit) * rest, missed + 1 - credit];
      },
      student,
      student + 1,
    );
    excessSquares += excess ** 2;
    restSquares += (surplus / (answered + 1)) ** 2;
  }
  // What `skipping` would be if every skip were a wrong answer.
  const ifWrong = (failing / missed) * sum(skips);
  if (!(ifWrong < 0)) return { estimate: 1, standardError: Number.POSITIVE_INFINITY };
  return {
    estimate: skipping / ifWrong,
    standardError: Math.max(
      0.1,
      Math.sqrt((excessSquares * restSquares) / responses.studentCount) / -ifWrong,
    ),
  };
}
