import { InputError, quote, quoteList } from "../../contracts/errors.ts";
import type { Notice } from "../../contracts/files.ts";
import { counted, nameKey } from "../names.ts";
import { columnOption } from "../reading.ts";
import type { Heading } from "../rows.ts";
import type { FileItem, KnownItem } from "./layout.ts";

/** `Q. 1`, `question_01`, `Item 1`, R's `V1` and `1` are all item 1. */
function looseKey(name: string): string {
  return nameKey(name)
    .replace(/^(?:question|item|task|problem|q|no|v|x|#)[ ._#-]*(?=\d)/, "")
    .replace(/(?<=\p{L})[._-]+|[\s_]+(?!\d)|(?<!\d)[\s_]+|[.:?]$/gu, "")
    .replace(/(?<![\d.,])0+(?=\d)/g, "");
}

/** Moodle lists a question's options after it, in the order that each student saw. That order does not count. */
export function wordingKey(text: string): string {
  const key = nameKey(text);
  const list = key.indexOf(";");
  if (list === -1) return key;
  const brace = key.lastIndexOf("{", list);
  const start = (brace === -1 ? key.lastIndexOf(": ", list) : brace) + 1;
  const options = key.slice(start).split(/[;{}]/);
  return start === 0
    ? key
    : [key.slice(0, start), ...options.map((option) => option.trim()).sort()].join(";");
}

/** Each way to compare gives the keys of a file's item and of a known one. The surest is first. */
const COMPARISONS: readonly [
  (item: FileItem) => (string | undefined)[],
  (item: KnownItem) => string | undefined,
  typeof nameKey,
][] = [
  // A number says only where a question stands, and questions move.
  [({ text }) => [text], ({ name, text }) => text ?? name, wordingKey],
  [({ name }) => [name], ({ name }) => name, nameKey],
  [({ title, text, aliases = [] }) => [title, text, ...aliases], ({ name }) => name, nameKey],
  [({ name, text }) => [text ?? name], ({ text }) => text, wordingKey],
  [({ name, text, aliases = [] }) => [name, text, ...aliases], ({ name }) => name, looseKey],
];

/** For each item of the file, its place among the known ones or -1. A pair must be the only one for both. */
export function pairItems(items: readonly FileItem[], known: readonly KnownItem[]): number[] {
  const places = items.map(() => -1);
  for (const [namesOf, knownNameOf, keyOf] of COMPARISONS) {
    if (!places.includes(-1)) break;
    const taken = new Set(places);
    const byKey = new Map<string, number[]>();
    known.forEach((item, place) => {
      const name = knownNameOf(item);
      if (name && !taken.has(place))
        byKey.set(keyOf(name), [...(byKey.get(keyOf(name)) ?? []).slice(0, 1), place]);
    });
    const options = items.map((item, at) => {
      const names = places[at] === -1 ? namesOf(item) : [];
      return [...new Set(names.flatMap((name) => (name && byKey.get(keyOf(name))) || []))];
    });
    const claims = new Int32Array(known.length);
    for (const place of options.flat()) claims[place]++;
    options.forEach(([place, rival], at) => {
      if (rival === undefined && claims[place] === 1) places[at] = place;
    });
  }
  return places;
}

/** Pairs every item of the file, or refuses it. */
export function matchItems(
  { file, headerRow }: Heading,
  items: readonly FileItem[],
  known: readonly KnownItem[],
): { places: number[]; notices: Notice[] } {
  const places = pairItems(items, known);
  const taken = new Set(places);
  const absent = known.filter((_, place) => !taken.has(place)).map(({ name }) => name);
  const unknown = items.filter((_, at) => places[at] === -1);
  if (unknown.length > 0) {
    const place = { file, row: unknown[0].row ?? headerRow, column: unknown[0].title };
    throw new InputError("unknown-item", unknownProblem(unknown, items.length, absent), place);
  }
  const notices: Notice[] = [];
  const renamed = items.filter(({ name }, at) => nameKey(name) !== nameKey(known[places[at]].name));
  if (renamed.length > 0) {
    const example = `${quote(renamed[0].title)} as ${quote(known[places[items.indexOf(renamed[0])]].name)}`;
    const message = `${file}: matched ${counted(renamed.length, "item")} by number, spelling or text, such as ${example}.`;
    notices.push({ code: "renamed-items", message });
  }
  const wordsOf = (text = ""): string => wordingKey(text).replace(/\d+/g, "");
  const reworded = items.filter(({ text }, at) => {
    const before = known[places[at]].text;
    return (
      text && before && known[places[at]].fromFile?.includes("text") && wordsOf(text) !== wordsOf(before)
    );
  });
  if (reworded.length > 0) {
    const message = `${file} words ${quoteList(reworded.map(({ name }) => name))} differently from the file that was trained on. Check that these are the same questions.`;
    notices.push({ code: "reworded-items", message });
  }
  if (absent.length > 0) {
    const message = `${file} lacks ${counted(absent.length, "item")}, which gave no evidence: ${quoteList(absent)}.`;
    notices.push({ code: "missing-items", message });
  }
  return { places, notices };
}

function unknownProblem(unknown: readonly FileItem[], itemCount: number, absent: readonly string[]): string {
  const names = quoteList(unknown.map(({ name }) => name));
  if (unknown.length === itemCount && absent.length > 0) {
    return (
      `none of this file's items (${names}) is in the Q-matrix, which has ${quoteList(absent)}. ` +
      "Items are matched by name: check that this is the right file, or make the Q-matrix with the template command. " +
      "If its rows are these items in their order, train with --match-by-position."
    );
  }
  const hint = absent.length > 0 ? ` The Q-matrix's items that this file lacks: ${quoteList(absent)}.` : "";
  const [{ column, title }] = unknown;
  const removal =
    column === undefined ? "remove it from this file" : `leave it out with ${columnOption(title, "ignore")}`;
  return `the Q-matrix has no item ${names}. Correct the name, ${removal}, or add it to the Q-matrix and train again.${hint}`;
}
