import { quote } from "../../contracts/errors.ts";
import { NOT_GIVEN, SKIPPED } from "../../contracts/responses.ts";
import { isMissing, parseNumber } from "../cells.ts";
import { isOptionLabel, matchesKey } from "../keys.ts";
import { parseMark } from "../marks.ts";
import { creditOf } from "./layout.ts";

const STRAY_SHARE = 0.1;

/** How the cells of one item in a plain table are scored. */
export interface CellRule {
  /** Set when the cells hold what the student chose rather than a mark. */
  readonly key?: string;
  readonly points: number;
  /** Tells the codes that the user gave for no answer. */
  isCode?(text: string): boolean;
  /** Tells a wrong answer that is more likely such a code. */
  readonly likelyCode?: RegExp;
  /** A cell that is no mark is passed over, as the item needs no skill. */
  readonly isLenient?: boolean;
}

const codeHint = (text: string): string => `If it is a code for no answer, say so with --missing ${text}.`;

/** The credit for a trimmed cell, or what is wrong with it. */
export function scoreCell(text: string, rule: CellRule): number | string {
  if (rule.isCode?.(text)) return SKIPPED;
  const credit =
    rule.key === undefined ? scoreMark(text, rule.points) : scoreChoice(text, rule.key, rule.likelyCode);
  return typeof credit === "string" && rule.isLenient ? NOT_GIVEN : credit;
}

function scoreMark(text: string, points: number): number | string {
  if (isMissing(text)) return SKIPPED;
  const number = parseNumber(text);
  const share = number === undefined ? parseMark(text) : number / points;
  if (share !== undefined && share >= 0 && share <= 1) return creditOf(share, 1);
  if (number === undefined) {
    return `${quote(text)} is not a mark. Write 1 for right, 0 for wrong, or nothing for not answered. To score what students chose or typed, give the Q-matrix a "key" column. ${codeHint(quote(text))}`;
  }
  if (number < 0) return `${quote(text)} is below 0. ${codeHint(text)} Otherwise correct it.`;
  if (points !== 1)
    return `${quote(text)} is more than the item's ${points} points. Correct one of them. ${codeHint(text)}`;
  const ifWorthMore = `If the item is worth more, give its full marks in the Q-matrix's "points" column or in its title, like "Q1 (2 pts)".`;
  const advice = /^(?:9*[789]|77+|88+)$/.test(text)
    ? [codeHint(text), ifWorthMore]
    : [ifWorthMore, codeHint(text)];
  return `${quote(text)} is not 1 or 0. ${advice.join(" ")}`;
}

function scoreChoice(text: string, key: string, likelyCode?: RegExp): number | string {
  if (matchesKey(text, key)) return 1;
  if (isMissing(text)) return SKIPPED;
  if (likelyCode?.test(text)) {
    return `${quote(text)} is unlike the other answers. If it is a code for no answer, list all such codes, like --missing 9,99,-99. If students gave it, use --missing none.`;
  }
  if (isLettered(key) && parseNumber(text) !== undefined) {
    return `${quote(text)} is not an option like the key ${quote(key)}. Write either options or marks for this item, not both. ${codeHint(text)}`;
  }
  return 0;
}

/**
 * What would be a code for no answer in a file with these keys and answers. Among options numbered from 1
 * that is 9 or anything negative, and among typed numbers only the likes of 999 and -99.
 */
export function likelyCodes(keys: readonly string[], answers: readonly string[]): RegExp | undefined {
  const isOption = (text: string): boolean => /^[0-8]$/.test(text) || isMissing(text);
  const amongOptions = /^(?:-\d+|9|9+[789]|77|88)$/;
  if (keys.every(isOption) && answers.every((text) => isOption(text) || amongOptions.test(text)))
    return amongOptions;
  return keys.every((key) => Math.abs(parseNumber(key) ?? 0) < 90) ? /^(?:-99+|999+)$/ : undefined;
}

function isLettered(key: string): boolean {
  return key.length === 1 && isOptionLabel(key);
}

/** Beside a key that is a number, only 1 and 0 can be marks. F is the sixth option as often as it is false. */
function isMarkBeside(key: string, text: string): boolean {
  const mark = isOptionLabel(text) ? undefined : parseMark(text);
  return mark === 0 || mark === 1 || (mark !== undefined && isLettered(key));
}

/**
 * A keyed item may still come as marks, as when a file was scored elsewhere. From a sample of each
 * item's cells, this gives the key to score it by, or undefined to read marks.
 */
export function keysInUse(
  keys: readonly (string | undefined)[],
  samples: readonly (readonly string[])[],
): (string | undefined)[] {
  const tallies = keys.map((key, item) => {
    const values = key ? samples[item].filter((text) => !isMissing(text) || matchesKey(text, key)) : [];
    return { values, choices: values.filter((text) => !isMarkBeside(key ?? "", text)).length };
  });
  const cellCount = tallies.reduce((sum, { values }) => sum + values.length, 0);
  // A stray value among marks must stay an error, and not turn them all into wrong choices.
  const fileHoldsChoices = tallies.reduce((sum, { choices }) => sum + choices, 0) > STRAY_SHARE * cellCount;
  const everyKeyIsAMark = keys.every((key) => !key || parseMark(key) !== undefined);
  const holdsChoices = (key: string, { values, choices }: (typeof tallies)[number]): boolean => {
    if (values.length === 0) return fileHoldsChoices;
    if (parseMark(key) === undefined) return 2 * choices >= values.length;
    if (parseNumber(key) === undefined) {
      // A true-or-false item: words are what the student said, and digits are marks.
      return values.some((text) => parseNumber(text) === undefined) && (fileHoldsChoices || everyKeyIsAMark);
    }
    const isMarkedByHand =
      !isMarkBeside(key, key) && choices === 0 && values.includes("0") && values.includes("1");
    return fileHoldsChoices && !isMarkedByHand;
  };
  return keys.map((key, item) => (key && holdsChoices(key, tallies[item]) ? key : undefined));
}

const MAX_LIKELY_POINTS = 5;
const MIN_MARKS_TO_TELL = 3;

/**
 * Whether the cells of keyed items are points, and not typed answers: they are small numbers throughout, and most
 * keys are not. Undefined where they are too few to tell, as one student's may be.
 */
export function arePoints(
  items: readonly { key?: string; points?: number; sample: readonly string[] }[],
): boolean | undefined {
  const used = items
    .map((item) => ({ ...item, sample: item.sample.filter((text) => !isMissing(text)) }))
    .filter(({ key, sample }) => key && sample.length > 0);
  const areUpTo = (most: (points?: number) => number): boolean =>
    used.every(({ sample, points }) =>
      sample.map(parseNumber).every((number = -1) => number >= 0 && number <= most(points)),
    );
  if (!areUpTo((points = 0) => Math.max(points, MAX_LIKELY_POINTS))) return false;
  const numbers = used.flatMap(({ sample }) => sample.map((text) => parseNumber(text) ?? 0));
  const highest = numbers.reduce((one, other) => Math.max(one, other), 0);
  const isKeyUpTo = (key: string | undefined, most: number): boolean =>
    (key ?? "0").split("|").some((one) => (parseNumber(one) ?? most + 1) <= most);
  if (2 * used.filter(({ key }) => isKeyUpTo(key, highest)).length >= used.length) return false;
  const repeats = numbers.length > Math.max(MIN_MARKS_TO_TELL, 2 * new Set(numbers).size);
  const areOptionsNumbered = items.every(({ key }) => isKeyUpTo(key, MAX_LIKELY_POINTS));
  if (repeats || highest <= 1 || areOptionsNumbered) return repeats;
  return (numbers.length >= MIN_MARKS_TO_TELL && areUpTo((points = 1) => points)) || undefined;
}

const MAX_REMEMBERED = 64;

/** `scoreCell` that remembers, since a column repeats a few values. */
export function cellScorer(rule: CellRule): (text: string) => number | string {
  const remembered = new Map<string, number | string>();
  return (text) => {
    const known = remembered.get(text);
    if (known !== undefined) return known;
    const credit = scoreCell(text, rule);
    if (remembered.size < MAX_REMEMBERED) remembered.set(text, credit);
    return credit;
  };
}
