import { type Word, wordKey } from "../words.ts";
import { FORMS } from "./forms.ts";
import { type Odds, VERBS } from "./verbs.ts";

/** A phrase or a shape that the prior knows, found in a question. */
export interface Cue {
  readonly group: CueGroup;
  /** The positions of its words. A shape may have none. */
  readonly words: readonly number[];
  /** From 0 to 1. */
  readonly strength: number;
  readonly isVerb?: boolean;
}

/** What a cue says of the level. */
export interface CueGroup {
  /** A stored model knows it by this name. A group of phrases goes by its first, and so survives additions. */
  readonly name: string;
  readonly odds: Odds;
}

interface Phrase {
  readonly group: CueGroup;
  readonly isVerb: boolean;
  readonly slots: readonly { readonly choices: ReadonlySet<string>; readonly afterGap: boolean }[];
}

const MAX_GAP = 10;
const MENTION_STRENGTH = 0.2;
/** How surely a verb after this word is a command. */
const LEAD_INS: ReadonlyMap<string, number> = new Map([
  ..."please then now also first next finally briefly critically carefully clearly"
    .split(" ")
    .map((word) => [word, 1] as const),
  ..."you and or must should will".split(" ").map((word) => [word, 0.8] as const),
  ["to", 0.4],
]);
/** "Design patterns are…" and "Use of force…" begin with a noun. */
const AFTER_A_NOUN = new Set(["of", "is", "are", "was", "were", "has", "have"]);
const QUESTION_WORD = /^(?:wh|how)/;

const PHRASES = [...VERBS, ...FORMS].flatMap(({ phrases, odds }, index) => {
  const texts = phrases.split(",");
  const group = { name: texts[0], odds };
  return texts.map((text): Phrase => ({ group, isVerb: index < VERBS.length, slots: parseSlots(text) }));
});
const BY_FIRST_WORD = new Map<string, Phrase[]>();
const peak = ({ group }: Phrase): number => Math.max(...group.odds);
for (const phrase of PHRASES.toSorted((a, b) => b.slots.length - a.slots.length || peak(b) - peak(a))) {
  for (const word of phrase.slots[0].choices)
    BY_FIRST_WORD.set(word, [...(BY_FIRST_WORD.get(word) ?? []), phrase]);
}

export const CUE_WORDS: readonly string[] = PHRASES.flatMap(({ slots }) =>
  slots.flatMap(({ choices }) => [...choices]),
);

function parseSlots(text: string): Phrase["slots"] {
  const parts = text.trim().split(/\s+/);
  return parts.flatMap((part, index) =>
    part === ".."
      ? []
      : [{ choices: new Set(part.split("|").map(wordKey)), afterGap: parts[index - 1] === ".." }],
  );
}

/** From left to right, the longest phrase at each word, or the most telling. A word belongs to one cue at most. */
export function findPhrases(words: readonly Word[]): Cue[] {
  const cues: Cue[] = [];
  const taken = new Set<number>();
  for (let start = 0; start < words.length; start++) {
    if (taken.has(start)) continue;
    for (const phrase of BY_FIRST_WORD.get(words[start].key) ?? []) {
      const found = match(phrase, words, start);
      if (found === undefined) continue;
      for (const position of found) taken.add(position);
      const strength = phrase.isVerb ? commandStrength(words, start) : 1;
      cues.push({ group: phrase.group, words: found, strength, isVerb: phrase.isVerb });
      break;
    }
  }
  return cues;
}

function match({ slots }: Phrase, words: readonly Word[], start: number): number[] | undefined {
  const found = [start];
  for (let slot = 1, at = start + 1; slot < slots.length; slot++, at++) {
    const last = at + (slots[slot].afterGap ? MAX_GAP : 0);
    for (; ; at++) {
      if (at > last || at >= words.length || words[at].opens === "sentence") return undefined;
      if (slots[slot].choices.has(words[at].key)) break;
    }
    found.push(at);
  }
  return found;
}

function commandStrength(words: readonly Word[], at: number): number {
  const { key, opens } = words[at];
  const isNoun =
    AFTER_A_NOUN.has(words[at + 1]?.key) ||
    (words[at + 1]?.key.endsWith("s") && words[at + 2]?.key === "are");
  if (isNoun && !QUESTION_WORD.test(key)) return MENTION_STRENGTH;
  if (opens === "sentence") return 1;
  if (opens === "clause") return 0.9;
  if (words[at - 1].key === "to" && /^(?:able|asked|need|have|is)$/.test(words[at - 2]?.key ?? "")) return 1;
  return LEAD_INS.get(words[at - 1].key) ?? MENTION_STRENGTH;
}
