import type { Word } from "../words.ts";

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

/** A number after these only names something, or counts the things to write. */
const NAMING =
  wordSet(`chapter chapters section page pages line lines paragraph figure fig table question part
  type stage phase step level grade unit act scene article amendment war source version item week lesson top`);
const LISTING = wordSet("list name state give identify describe explain");
/** A number before these tells how much to write, or when. */
const NOT_UNITS = wordSet(`mark marks point points pts word words sentence sentences paragraphs st nd rd th d
  century bc bce ad ce january february march april may june july august september october november december
  examples reasons ways causes factors uses types kinds methods advantages disadvantages differences features`);
const SPELLED =
  wordSet(`two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty
  fifty sixty hundred thousand dozen half third thirds quarter quarters twice doubled halved tripled`);
const SHORT_UNITS = wordSet("m km cm mm g kg mg l ml s j kj w kw n v hz pa");

const YEAR = /^(?:1\d|20)\d\d$/;
/** An operator between numbers or single letters, a power, or a function. "TCP/IP" and "1914-1918" are none. */
const FORMULA = new RegExp(
  [
    String.raw`(?:[\d)]|(?<!\p{L})\p{L}) ?[+×÷*^=<>≤≥−·] ?[-−(]{0,3}(?:[\d_?]|\p{L}(?!\p{L}{2}))`,
    String.raw`(?:(?<!\d{3})\d|(?<![\p{L}'’])[xyn])(?:\/\d| [-/x] \d)`,
    String.raw`(?:[\d)]|(?<!\p{L})[a-ln-rt-z])[²³⁴⁵⁶⁷⁸⁹]|[√∫∑]|\\(?:frac|int|sqrt|sum|lim)`,
    String.raw`\b(?:sin|cos|tan|log|ln|lim)(?:[(\p{N}_]| [xθ\d])|\b[fgh]\([a-z\d]\)|\bd[a-z]\/d[a-z]\b`,
  ].join("|"),
  "gu",
);
/** Most questions are plain prose, which this passes over far more quickly. */
const MAY_HOLD_FORMULA = /[^a-zA-Z\s.,?!:;'"-]|\b(?:sin|cos|tan|log|ln|lim) x/;

/** What a question gives to work on. */
export interface Figures {
  /** Where each formula begins in the text. */
  readonly formulas: readonly number[];
  /** The words that are quantities in digits. */
  readonly quantities: readonly number[];
  /** A quantity in words counts half, since "two" is more often prose than data. */
  readonly count: number;
}

export function findFigures(text: string, words: readonly Word[]): Figures {
  const quantities: number[] = [];
  let spelled = 0;
  words.forEach(({ key }, at) => {
    if (key !== "0" && !SPELLED.has(key)) return;
    if (NOT_UNITS.has(words[at + 1]?.key) || LISTING.has(words[at - 1]?.key)) return;
    if (key !== "0") spelled++;
    else if (!isName(text, words, at) && !isYear(text, words, at)) quantities.push(at);
  });
  const formulas = MAY_HOLD_FORMULA.test(text) ? [...text.matchAll(FORMULA)].map(({ index }) => index) : [];
  return { formulas, quantities, count: quantities.length + spelled / 2 };
}

/** "12", "$4.50" or "3 m/s". */
export function isAmount(option: string): boolean {
  return /^\P{L}{0,3}\d\S*(?: \S+){0,2}$/u.test(option) && !YEAR.test(option);
}

/** As in "CO2", "a 4-stroke engine" and "chapters 4 and 5". */
function isName(text: string, words: readonly Word[], at: number): boolean {
  const { start, end } = words[at];
  const isJoined = /\p{L}-?$/u.test(text.slice(Math.max(0, start - 2), start));
  const isSecond = /^(?:and|or|to)$/.test(words[at - 1]?.key) && NAMING.has(words[at - 3]?.key);
  return isJoined || isSecond || NAMING.has(words[at - 1]?.key) || /^-\p{L}/u.test(text.slice(end, end + 2));
}

function isYear(text: string, words: readonly Word[], at: number): boolean {
  const { start, end } = words[at];
  const hasUnit = /\p{Sc}/u.test(text.charAt(start - 1)) || SHORT_UNITS.has(words[at + 1]?.key);
  const isDay = words[at + 1]?.key === "0" && NOT_UNITS.has(words[at - 1]?.key);
  return isDay || (YEAR.test(text.slice(start, end)) && !hasUnit);
}
