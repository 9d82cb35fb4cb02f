import { quote } from "../../contracts/errors.ts";
import { SKIPPED } from "../../contracts/responses.ts";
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
}

/** The credit for a trimmed cell, or what is wrong with it. */
export function scoreCell(text: string, { key, points }: CellRule): number | string {
  if (key !== undefined) return scoreChoice(text, key);
  if (isMissing(text)) return SKIPPED;
  const number = parseNumber(text);
  const share = number === undefined ? parseMark(text) : number / points;
  if (share !== undefined && share >= 0 && share <= 1) return creditOf(share, 1);
  if (number !== undefined && number > 0) {
    return points === 1
      ? `${quote(text)} is not 1 or 0. Correct it, or if the item is worth more, give its full marks in the Q-matrix's "points" column or in its title, like "Q1 (2 pts)".`
      : `${quote(text)} is more than the item's ${points} points. Correct one of them.`;
  }
  const ifOption = isOptionLabel(text) ? ' To score chosen options, give the Q-matrix a "key" column.' : "";
  return `${quote(text)} is not a mark. Write 1 for right, 0 for wrong, or nothing for not answered.${ifOption}`;
}

function scoreChoice(text: string, key: string): number | string {
  if (matchesKey(text, key)) return 1;
  if (isMissing(text)) return SKIPPED;
  if (isLettered(key) && parseNumber(text) !== undefined) {
    return `${quote(text)} is not an option like the key ${quote(key)}. Write either options or marks for this item, not both.`;
  }
  return 0;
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
