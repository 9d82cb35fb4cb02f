import { meanings } from "../../../tables/dates.ts";
import { nameKey, titleKey } from "../../../tables/names.ts";

const collator = new Intl.Collator("en", { numeric: true });

/** By the numbers in names, so that `week2`, `Week_3` and `week 10` come in that order. */
export function inNaturalOrder(a: string, b: string): number {
  const spaced = (name: string): string => nameKey(name).replace(/(?<=\p{L})[\s_-]*(?=\d)/gu, " ");
  return collator.compare(spaced(a), spaced(b)) || (a < b ? -1 : 1);
}

const FIRST = /^(?:before|pre|baseline|start)(?:[\s_-]?(?:test|quiz|exam))?$/;
const LAST = /^(?:after|post|end|final)(?:[\s_-]?(?:test|quiz|exam))?$/;

/** By the alphabet, `after` would come before `before`, and all learning would read as forgetting. */
const stageOf = (name: string): number =>
  Number(LAST.test(nameKey(name))) - Number(FIRST.test(nameKey(name)));

/** From a name's first number on, or a last letter that stands alone. */
const COUNTER = /\d.*|(?<!\p{L})\p{L}$/u;

const numbersIn = (name: string): string[] => name.match(/\d+/g) ?? [];

/** The order that quizzes' names tell, given in natural order. It is a guess where only the alphabet decides. */
export function orderOfNames(names: readonly string[]): { order: string[]; isGuess: boolean } {
  const [first, middle, last] = [-1, 0, 1].map((stage) => names.filter((name) => stageOf(name) === stage));
  const stems = new Set(middle.map((name) => titleKey(name.replace(COUNTER, ""))));
  const isCounted = stems.size === 1 && middle.every((name) => COUNTER.test(name));
  // `7.9` and `5.10` may be days or sections, and `30 Nov` begins as `1 fractions` does.
  const isPlain = middle.length < 2 || (isCounted && !middle.some((name) => /\d[./-]\d/.test(name)));
  const dated = middle.length > 1 && (!isPlain || stems.has("")) ? byDate(middle) : undefined;
  return { order: [...first, ...(dated ?? middle), ...last], isGuess: !isPlain && !dated };
}

/** A leap year, for names that have none. */
const ANY_YEAR = 2000;

/** Where every name holds a date, such as `7 Sept` or `7.9.2026`. Of the ways to read them, the shortest term wins. */
function byDate(names: readonly string[]): string[] | undefined {
  const lacksYear = names.every((name) => numbersIn(name).length < 2);
  const isYear = (digits: string): boolean => /^(?:20)?[2-9]\d$/.test(digits);
  if (!lacksYear && !names.every((name) => numbersIn(name).some(isYear))) return undefined;
  const readings = names.map((name) =>
    meanings(lacksYear ? `${name} ${numbersIn(name).length === 0 ? "1 " : ""}${ANY_YEAR}` : name),
  );
  const terms = [...readings[0].keys()]
    .map((way) => names.map((name, at) => ({ name, time: readings[at].get(way) ?? Number.NaN })))
    .filter((term) => term.every(({ time }) => Number.isFinite(time)))
    .map((term) => term.sort((a, b) => a.time - b.time))
    .flatMap((term) => (lacksYear ? term.map((_, start) => pastNewYear(term, start)) : [term]));
  const lengthOf = (term: readonly Dated[]): number => term[term.length - 1].time - term[0].time;
  return terms.sort((a, b) => lengthOf(a) - lengthOf(b))[0]?.map(({ name }) => name);
}

interface Dated {
  readonly name: string;
  readonly time: number;
}

const YEAR = 366 * 24 * 3600 * 1000;

/** The term that begins at this position, and whose earlier dates fall in the next year. */
function pastNewYear(term: readonly Dated[], start: number): Dated[] {
  return [
    ...term.slice(start),
    ...term.slice(0, start).map(({ name, time }) => ({ name, time: time + YEAR })),
  ];
}
