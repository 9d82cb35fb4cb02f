import { parseNumber } from "./cells.ts";
import { nameKey } from "./names.ts";

const LANGUAGES =
  "en ar bg ca cs da de el es et eu fa fi fr gl he hi hr hu id is it lt lv ms nb nl pl pt ro ru sk sl sr sr-Latn sv sw th tr uk".split(
    " ",
  );
const TIME = /(\d\d?)[:h](\d\d)(?::(\d\d))?|(?<=\d{4},? .*)(\d\d?)\.(\d\d)(?:\.(\d\d))?/;
const MORNING = /(?<![a-z])a\.? ?m(?![a-z])|上午|午前|오전|π\.μ/;
const AFTERNOON = /(?<![a-z])p\.? ?m(?![a-z])|下午|午後|오후|μ\.μ/;

/** By each word for a month, its number in every language that has the word. */
let months: Map<string, Map<string, number>> | undefined;

function monthsCalled(word: string): ReadonlyMap<string, number> | undefined {
  if (!months) {
    months = new Map();
    for (const language of LANGUAGES) {
      for (const month of ["long", "short"] as const) {
        // Many languages inflect a month's name after a day.
        for (const day of ["numeric", undefined] as const) {
          const format = new Intl.DateTimeFormat(language, {
            month,
            day,
            calendar: "gregory",
            timeZone: "UTC",
          });
          for (let number = 1; number <= 12; number++) {
            const name = format
              .formatToParts(Date.UTC(2001, number - 1))
              .find(({ type }) => type === "month");
            const key = wordsOf(nameKey(name?.value ?? "")).at(-1) ?? "";
            months.set(key, (months.get(key) ?? new Map()).set(language, number));
          }
        }
      }
    }
  }
  return months.get(word === "sept" ? "sep" : word);
}

function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{M}]{2,}/gu) ?? [];
}

/** An attempt's number or time, under each convention by which the text can be read. */
export function meanings(written: string): Map<string, number> {
  const number = parseNumber(written);
  if (number !== undefined) return new Map([["number", number]]);
  const text = nameKey(written);
  const time = TIME.exec(text);
  const [hour = 0, minute = 0, second = 0] = (time?.slice(1).filter(Boolean) ?? []).map(Number);
  const hours = AFTERNOON.test(text) ? (hour % 12) + 12 : MORNING.test(text) ? hour % 12 : hour;
  const date = text.slice(0, time?.index);
  const [first, middle, last] = (date.match(/\d+/g) ?? []).map(Number);
  const at = (year: number, month: number, day: number): number =>
    month > 12 ? Number.NaN : Date.UTC(year, month - 1, day, hours, minute, second);
  if (last !== undefined) {
    if (first > 31) return new Map([["year first", at(first, middle, last)]]);
    return new Map([
      ["day first", at(last, middle, first)],
      ["month first", at(last, first, middle)],
    ]);
  }
  const named = middle === undefined ? undefined : wordsOf(date).map(monthsCalled).findLast(Boolean);
  const [year, day] = first > 31 ? [first, middle] : [middle, first];
  return new Map([...(named ?? [])].map(([language, month]) => [language, at(year, month, day)]));
}

/**
 * Below 0 if `one` is the earlier attempt and above if the later. It is 0 where the conventions that fit
 * both disagree, as for 3/4/25 and 4/3/25. What follows a tab breaks a tie.
 */
export function compareAttempts(one: string, other: string): number {
  const others = other.split("\t");
  return one.split("\t").reduce((order, part, at) => order || compareParts(part, others[at] ?? ""), 0);
}

function compareParts(one: string, other: string): number {
  if (one === other) return 0;
  const others = meanings(other);
  const signs = [...meanings(one)]
    .map(([convention, value]) => Math.sign(value - (others.get(convention) ?? Number.NaN)))
    .filter((sign) => !Number.isNaN(sign));
  return new Set(signs).size === 1 ? signs[0] : 0;
}
