import type { Random } from "../../../numerics/random.ts";
import { round, sum } from "../../../numerics/statistics.ts";
import type { BinaryExam } from "../data/exam.ts";
import type { MethodFit } from "../methods/method.ts";
import { allowedPatterns, masteredCount } from "../model/profiles.ts";
import { figure, type ItemCheck, largestPositions, type PatternCheck } from "./checks.ts";
import { chanceIntervals } from "./intervals.ts";
import { scoreFlag, scoreItems } from "./item-scores.ts";
import { patternDigits } from "./likelihood/design.ts";
import type { LikelihoodReview } from "./likelihood/review.ts";
import type { TalliedModel } from "./saturated.ts";
import { countsByPattern } from "./tally.ts";

const MAX_PATTERNS = 32;
const MIN_FALL = 0.05;
/** A fall must exceed its 95% margin by this factor, since an exam has many pairs of patterns. */
const FALL_MARGINS = 1.6;

export function checkItems(
  exam: BinaryExam,
  names: { readonly items: readonly string[]; readonly skills: readonly string[] },
  { responseModel: model, intervals: own }: MethodFit,
  tallied: TalliedModel,
  random: Random,
  fitted?: LikelihoodReview["intervals"],
): ItemCheck[] {
  const counts = exam.itemSkills.map((skills, item) => {
    const byPattern = countsByPattern(tallied.tally, item, skills);
    return { ...byPattern, shown: shownPatterns(allowedPatterns(exam, skills), byPattern.answered) };
  });
  const stated =
    fitted ?? own?.low.map((low, item) => (p: number) => ({ low: low[p], high: own.high[item][p] }));
  const intervals = stated
    ? counts.map(({ shown }, item) => shown.map((pattern) => stated[item](pattern)))
    : chanceIntervals(model, tallied, exam, counts, random);
  return scoreItems(exam, random).map((score, item) => {
    const [skills, chances, { shown, answered }] = [exam.itemSkills[item], model.chances[item], counts[item]];
    const scale = score.answered / (sum(answered) || 1);
    const patterns = shown.map((pattern, i) => ({
      pattern: patternDigits(pattern, skills.length),
      chance: figure(chances[pattern]),
      low: figure(intervals[item][i].low),
      high: figure(intervals[item][i].high),
      students: round(scale * answered[pattern], 1),
    }));
    const [guess, success] = [chances[0], chances[chances.length - 1]];
    const flag = scoreFlag(score) ?? (hasClearFall(shown, patterns) ? "non-monotone" : undefined);
    return {
      item: names.items[item],
      skills: skills.map((skill) => names.skills[skill]),
      answered: score.answered,
      rightShare: figure(score.rightShare),
      guess: figure(guess),
      slip: figure(1 - success),
      discrimination: figure(success - guess),
      restCorrelation: score.restCorrelation === null ? null : figure(score.restCorrelation),
      patterns,
      flags: flag ? [flag] : [],
    };
  });
}

/** No skill, every skill, and the most common patterns between. */
function shownPatterns(allowed: readonly number[], answered: Float64Array): number[] {
  const between = allowed.slice(1, -1);
  const common = largestPositions(
    between.map((pattern) => answered[pattern]),
    MAX_PATTERNS - 2,
  );
  return [0, ...common.map((position) => between[position]), answered.length - 1].sort(
    (a, b) => masteredCount(a) - masteredCount(b) || a - b,
  );
}

/** Whether some pattern does worse than one with only part of its skills, beyond both their margins. */
function hasClearFall(shown: readonly number[], patterns: readonly PatternCheck[]): boolean {
  return patterns.some((fewer, i) =>
    patterns.some((more, j) => {
      const margin = Math.hypot(fewer.chance - fewer.low, more.high - more.chance);
      const fall = fewer.chance - more.chance;
      return (shown[i] & ~shown[j]) === 0 && fall > Math.max(MIN_FALL, FALL_MARGINS * margin);
    }),
  );
}
