import { InputError, type Place, quoteList } from "../../contracts/errors.ts";
import { range, round } from "../../numerics/statistics.ts";
import { LETTERS } from "./letters.ts";
import { roundGrade, type Scale, spellGrade } from "./scale.ts";
import type { Grade } from "./schemas.ts";

const MAX_GRADES = 201;
/** Up to this many different grades, such as 2, 3, 3.5, 4, 4.5 and 5, may be a scale with gaps of its own. */
const MAX_IRREGULAR_GRADES = 15;
const WORDS = ["fail", "pass", "merit", "distinction"];
const ROUND_STEPS = range(36).map((i) => Number(`${[1, 2, 5][i % 3]}e${Math.floor(i / 3) - 2}`));

/** The `scale` setting. Commas separate its grades only when no semicolon does. */
export function parseScale(text: string): Grade[] {
  const parts = text.split(text.includes(";") ? ";" : ",").map((part) => part.trim());
  const spelled = parts.map(spellGrade);
  const grades = spelled.every((grade) => typeof grade === typeof spelled[0]) ? spelled : parts;
  if (
    grades.length < 2 ||
    grades.length > MAX_GRADES ||
    new Set(grades).size < grades.length ||
    parts.includes("")
  ) {
    const problem = `scale: list 2 to ${MAX_GRADES} different grades, worst first, such as "fail; pass; merit".`;
    throw new InputError("bad-setting", problem);
  }
  return grades;
}

/** The scale that these finals come from, with the grades between them that nobody happened to get. */
export function inferScale(finals: readonly Grade[], step: number | undefined, place: Place): Scale {
  const seen = [...new Set(finals.map((final) => roundGrade(final, step)))];
  if (seen.length < 2) {
    const problem = `every final grade is ${seen[0]}, so there is nothing to learn. Add students with other grades.`;
    throw new InputError("one-grade", problem, place);
  }
  if (seen.every((grade) => typeof grade === "number")) {
    return numericScale(
      seen.sort((a, b) => a - b),
      step,
      place,
    );
  }
  const texts = seen.map(String);
  if (texts.every((text) => LETTERS.includes(text))) return { grades: letterScale(texts) };
  if (texts.length === 2 && texts.includes("P") && texts.includes("F")) return { grades: ["F", "P"] };
  const wordRank = (text: string): number => WORDS.indexOf(text.toLowerCase());
  if (texts.every((text) => wordRank(text) !== -1)) {
    const spellings = new Map(texts.toReversed().map((text) => [wordRank(text), text]));
    if (spellings.size > 1)
      return { grades: [...spellings.values()].sort((a, b) => wordRank(a) - wordRank(b)) };
  }
  throw new InputError(
    "unknown-scale",
    `the order of the grades ${quoteList(texts, 8)} is not known. List them, worst first, in the scale setting.`,
    place,
  );
}

function letterScale(seen: readonly string[]): string[] {
  const signs = new Set(["", ...seen.map((letter) => letter.slice(1))]);
  const ranks = seen.map((letter) => LETTERS.indexOf(letter));
  // Many schools have no E and no D-.
  const isUsual = (letter: string): boolean =>
    signs.has(letter.slice(1)) && letter[0] !== "E" && letter !== "D-";
  return LETTERS.slice(Math.min(...ranks), Math.max(...ranks) + 1).filter(
    (letter) => seen.includes(letter) || isUsual(letter),
  );
}

function numericScale(seen: readonly number[], asked: number | undefined, place: Place): Scale {
  const [lowest, highest] = [seen[0], seen[seen.length - 1]];
  const divides = (step: number): boolean => seen.every((grade) => roundGrade(grade, step) === grade);
  const countBy = (step: number): number => Math.round((highest - lowest) / step) + 1;
  const exact = (highest > 20 ? [10, 5, 1, 0.5] : [1, 0.5, 0.25, 0.1]).find(divides);
  if (asked === undefined && highest <= 10 && exact !== 1 && seen.length <= MAX_IRREGULAR_GRADES) {
    return { grades: seen };
  }
  const rounded = ROUND_STEPS.find((step) => countBy(step) <= 101 && step >= (highest > 20 ? 1 : 0.1));
  const step = asked ?? (exact !== undefined && countBy(exact) <= MAX_GRADES ? exact : rounded);
  if (step === undefined || countBy(step) > MAX_GRADES) {
    const problem = `the grades from ${lowest} to ${highest} make more than ${MAX_GRADES} steps. Round them with a larger --grade-step.`;
    throw new InputError("too-large", problem, place);
  }
  // Percentages go on beyond the best and the worst of one class.
  const isPercentage = step <= 1 && step >= 0.5 && lowest >= 0 && highest > 60 && highest <= 100;
  const [first, last] = (isPercentage ? [0, 100] : [lowest, highest]).map((end) =>
    Math.round(round(end / step, 9)),
  );
  if (first === last) return { grades: [lowest, highest] };
  return { grades: range(last - first + 1).map((k) => round((first + k) * step, 9)), step };
}
