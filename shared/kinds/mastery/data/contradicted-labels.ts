import { quoteList } from "../../../contracts/errors.ts";
import type { Notice } from "../../../contracts/files.ts";
import { forEachResponse, NOT_JUDGED } from "../../../contracts/responses.ts";
import { range, sum } from "../../../numerics/statistics.ts";
import { type Exam, labelledStudents } from "./exam.ts";

/** The shares of a skill's points that the students of each label earned. */
interface Shares {
  readonly mastered: number[];
  readonly notMastered: number[];
}

/** A share of the points from the first clearly shows mastery, and one up to the second its lack. */
const HIGH_SHARE = 0.7;
const LOW_SHARE = 0.3;
/** Labels that order students this well are a strict or a lenient standard, and no error. */
const MIN_CONCORDANCE = 0.75;
/** The share of labels that may contradict such clear scores, beyond one standard error. A careless rater reaches a fifth. */
const MAX_AGAINST = { oneSkill: 0.45, overall: 0.35, withTheRest: 0.25 };
const MIN_LABELS = 5;
const STANDARD_ERRORS = 2;

/**
 * The skills whose labels cannot be about these answers: they were given before the lesson, or 1 and 0 are swapped.
 * Either they put weaker students above stronger ones, or a large share of them contradict clear scores and they hardly order
 * the students at all. Where that holds for all skills together, too few labels on one of them do not excuse it.
 */
export function contradictedSkills(exam: Exam): number[] {
  const bySkill = sharesByLabel(exam);
  const isWhole = isContradicted(bySkill, MAX_AGAINST.overall);
  return range(exam.skillCount).filter((skill) => {
    const { mastered, notMastered } = bySkill[skill];
    if (mastered.length + notMastered.length === 0) return false;
    return (
      isContradicted([bySkill[skill]], MAX_AGAINST.oneSkill) ||
      (isWhole && againstShare([bySkill[skill]]) > MAX_AGAINST.withTheRest)
    );
  });
}

function sharesByLabel(exam: Exam): Shares[] {
  const { responses, itemSkills, skillCount, labels } = exam;
  const bySkill = range(skillCount).map((): Shares => ({ mastered: [], notMastered: [] }));
  for (const student of labelledStudents(exam)) {
    const [earned, given] = [new Float64Array(skillCount), new Float64Array(skillCount)];
    const own = labels.subarray(student * skillCount, (student + 1) * skillCount);
    forEachResponse(
      responses,
      (_, item, { credit }) => {
        for (const skill of credit < 0 ? [] : itemSkills[item]) {
          // Another skill of the item may explain the answer: lacking it explains a miss, and having it a hit.
          if (itemSkills[item].some((other) => own[other] === -own[skill])) continue;
          [earned[skill], given[skill]] = [earned[skill] + credit, given[skill] + 1];
        }
      },
      student,
      student + 1,
    );
    own.forEach((label, skill) => {
      if (label !== NOT_JUDGED && given[skill] > 0)
        bySkill[skill][label > 0 ? "mastered" : "notMastered"].push(earned[skill] / given[skill]);
    });
  }
  return bySkill;
}

const countOf = (skills: readonly Shares[]): number =>
  sum(skills.map(({ mastered, notMastered }) => mastered.length + notMastered.length));

function againstShare(skills: readonly Shares[]): number {
  const against = skills.map(
    ({ mastered, notMastered }) =>
      mastered.filter((share) => share <= LOW_SHARE).length +
      notMastered.filter((share) => share >= HIGH_SHARE).length,
  );
  return sum(against) / countOf(skills);
}

function isContradicted(skills: readonly Shares[], maxAgainst: number): boolean {
  const count = countOf(skills);
  if (count < MIN_LABELS) return false;
  // Mann and Whitney's U over the pairs of unlike labels, with its variance under chance.
  let [ordered, pairs, variance] = [0, 0, 0];
  for (const { mastered, notMastered } of skills) {
    const [m, n] = [mastered.length, notMastered.length];
    for (const [high, highs] of tally(mastered))
      for (const [low, lows] of tally(notMastered))
        ordered += (highs * lows * (1 + Math.sign(high - low))) / 2;
    pairs += m * n;
    variance += (m * n * (m + n + 1)) / 12;
  }
  if (pairs / 2 - ordered > STANDARD_ERRORS * Math.sqrt(variance)) return true;
  // A handful of pairs can be in order by luck, so the order must also beat chance.
  const isTelling =
    ordered >= MIN_CONCORDANCE * pairs && ordered - pairs / 2 > STANDARD_ERRORS * Math.sqrt(variance);
  return againstShare(skills) > maxAgainst + 0.5 / Math.sqrt(count) && !isTelling;
}

/** By hundredths, which bounds the pairs to compare. */
function tally(shares: readonly number[]): Map<number, number> {
  const counts = new Map<number, number>();
  for (const percent of shares.map((share) => Math.round(100 * share)))
    counts.set(percent, (counts.get(percent) ?? 0) + 1);
  return counts;
}

function withoutLabelsOn(exam: Exam, skills: readonly number[]): Exam {
  if (skills.length === 0) return exam;
  return {
    ...exam,
    labels: exam.labels.map((label, cell) => (skills.includes(cell % exam.skillCount) ? NOT_JUDGED : label)),
  };
}

/** The exam without the labels that its answers contradict, and a notice if there are any. */
export function trustedLabels(exam: Exam, names: readonly string[]): { exam: Exam; notices: Notice[] } {
  const skills = contradictedSkills(exam);
  const message =
    `The answers contradict the labels for ${quoteList(
      skills.map((skill) => names[skill]),
      20,
    )}, so those labels are not used. ` +
    "Check that they are from the time of this exam, that their ids are right, and that 1 means mastered.";
  return {
    exam: withoutLabelsOn(exam, skills),
    notices: skills.length > 0 ? [{ code: "labels-set-aside", message }] : [],
  };
}
