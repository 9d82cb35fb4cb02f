/** Where a multiple-choice question's options stand in its text, and what they say. */
export interface Options {
  readonly start: number;
  readonly end: number;
  readonly texts: readonly string[];
}

interface Label {
  readonly start: number;
  readonly end: number;
}

/** "A)", "(b)", "c." and "(4)". */
const LABEL = /(?<=^|[\s?:])(\(?)([A-Ha-h1-8])(\)|[.:](?=\s))/g;
const MAX_OPTIONS = 8;
const CHOOSING = /\?|_{2}|\b(?:which|choose|select|pick|circle|tick|except)\b/i;
const OWN_TASK =
  /\?\s*$|\d ?(?:marks?|points?)[)\]]|^(?:explain|describe|define|name|list|state|calculate|find|show|give|sketch|solve|discuss|justify)\b/i;
const LAST_OPTION = /^\s*[\s\S]*?(?:\n|[.?!] (?=\p{Lu})|$)/u;

/** Finds the options, and tells them from the lettered parts of a longer question, each of which sets a task. */
export function findOptions(text: string): Options | undefined {
  const labels = labelRun(text) ?? bareLines(text);
  if (labels === undefined) return undefined;
  const last = labels[labels.length - 1];
  const end = last.end + (LAST_OPTION.exec(text.slice(last.end))?.[0].length ?? 0);
  const texts = labels.map((label, index) => text.slice(label.end, labels[index + 1]?.start ?? end).trim());
  const stem = text.slice(0, labels[0].start);
  const tasks = texts.filter((option) => OWN_TASK.test(option)).length;
  const areParts = tasks >= texts.length / 2 || (tasks > 0 && !CHOOSING.test(stem));
  return areParts || stem.trim() === "" ? undefined : { start: labels[0].start, end, texts };
}

/** A stem and its options as one text, which `findOptions` takes apart again. */
export function withOptions(stem: string, options: readonly string[]): string {
  const filled = options.filter((option) => option.trim() !== "");
  const letter = (index: number): string => String.fromCharCode(65 + index);
  return [
    stem,
    ...filled.map((option, index) => `${letter(index)}) ${option.replace(/^\(?[A-Ha-h][.)] /, "")}`),
  ].join("\n");
}

/** The longest run of labels in one style that counts up from A or 1. */
function labelRun(text: string): Label[] | undefined {
  const runs = new Map<string, Label[]>();
  for (const { 0: whole, 1: opening, 2: name, 3: closing, index: start } of text.matchAll(LABEL)) {
    const first = name <= "9" ? "1" : name <= "Z" ? "A" : "a";
    const [style, place] = [opening + first + closing, name.charCodeAt(0) - first.charCodeAt(0)];
    const run = runs.get(style) ?? [];
    if (place === 0 && run.length < 2) run.length = 0;
    if (place === run.length) runs.set(style, [...run, { start, end: start + whole.length }]);
  }
  // Two sentences may well end in "plan A." and "plan B."
  const found = [...runs].filter(([style, run]) => run.length >= (style.endsWith(")") ? 2 : 3));
  return found.map(([, run]) => run).sort((a, b) => b.length - a.length)[0];
}

/** Three or more lines below a question, as a list in HTML also gives. */
function bareLines(text: string): Label[] | undefined {
  if (!text.includes("\n")) return undefined;
  const lines = [...text.matchAll(/\S.*/g)];
  const stemEnd = lines.findLastIndex(([line]) => /[?_]$/.test(line.trimEnd()));
  const below = lines.slice(stemEnd + 1);
  if (stemEnd === -1 || below.length < 3 || below.length > MAX_OPTIONS) return undefined;
  return below.map(({ index }) => ({ start: index, end: index }));
}
