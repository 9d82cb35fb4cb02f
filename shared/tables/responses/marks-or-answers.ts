import { sum } from "../../numerics/statistics.ts";
import { isMissing, parseNumber } from "../cells.ts";
import { isOptionLabel, matchesKey } from "../keys.ts";
import { parseMark } from "../marks.ts";
import { isLettered } from "./cell-scoring.ts";

const STRAY_SHARE = 0.1;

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
  const cellCount = sum(tallies.map(({ values }) => values.length));
  // A stray value among marks must stay an error, and not turn them all into wrong choices.
  const fileHoldsChoices = sum(tallies.map(({ choices }) => choices)) > STRAY_SHARE * cellCount;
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
  const areUpTo = (max: (points?: number) => number): boolean =>
    used.every(({ sample, points }) =>
      sample.map(parseNumber).every((number = -1) => number >= 0 && number <= max(points)),
    );
  if (!areUpTo((points = 0) => Math.max(points, MAX_LIKELY_POINTS))) return false;
  const numbers = used.flatMap(({ sample }) => sample.map((text) => parseNumber(text) ?? 0));
  const highest = numbers.reduce((one, other) => Math.max(one, other), 0);
  const isKeyUpTo = (key: string | undefined, max: number): boolean =>
    (key ?? "0").split("|").some((one) => (parseNumber(one) ?? max + 1) <= max);
  if (2 * used.filter(({ key }) => isKeyUpTo(key, highest)).length >= used.length) return false;
  const repeats = numbers.length > Math.max(MIN_MARKS_TO_TELL, 2 * new Set(numbers).size);
  const areOptionsNumbered = items.every(({ key }) => isKeyUpTo(key, MAX_LIKELY_POINTS));
  if (repeats || highest <= 1 || areOptionsNumbered) return repeats;
  return (numbers.length >= MIN_MARKS_TO_TELL && areUpTo((points = 1) => points)) || undefined;
}
