import { stem } from "porter2";
import { eng } from "stopword";
import type { Analysis, Vocabulary } from "./card.ts";
import type { ParsedText } from "./reading.ts";

/** A question's terms, each once, with the first and last word that it came from. */
export interface TermRow {
  readonly columns: Int32Array;
  readonly values: Float32Array;
  readonly firstWords: Int32Array;
  readonly lastWords: Int32Array;
}

/** A term's number, from 1, or 0 for one that is not known. */
export type LookUp = (term: string) => number;

type Visit = (block: number, column: number, first: number, last: number, strength?: number) => void;

const STOP_WORDS: ReadonlySet<string> = new Set(eng);
const CHARACTER_RUNS = [3, 4, 5];
const OPENING_WORDS = 3;
const MAX_REMEMBERED_WORDS = 50_000;
const [WORDS, CHARACTERS, OPENING, CUES] = [0, 1, 2, 3];
/** The length to which each block is scaled. A cue keeps its strength, times the last. */
const BLOCK_LENGTHS = [1, 1, 0.7, 0.3];

export function wordTerm(key: string): string {
  return `word:${stem(key)}`;
}

export function pairTerm(first: string, second: string): string {
  return `pair:${first} ${second}`;
}

/** Returns what visits every term of a text. It remembers each word's terms, which is most of the work. */
export function termVisitor(analysis: Analysis, lookUp: LookUp): (text: ParsedText, visit: Visit) => void {
  const remembered = new Map<string, { column: number; runs: number[] }>();
  const termsOf = (key: string): { column: number; runs: number[] } => {
    const known = remembered.get(key);
    if (known) return known;
    if (remembered.size > MAX_REMEMBERED_WORDS) remembered.clear();
    const terms = {
      column: lookUp(wordTerm(key)),
      runs: analysis === "rich" ? characterRuns(key, lookUp) : [],
    };
    remembered.set(key, terms);
    return terms;
  };
  return ({ words, cues }, visit) => {
    if (analysis === "none") return;
    let opening = "opening:";
    words.forEach(({ key, opens }, at) => {
      // Stop words go only from the stems: "what", "how" and "why" say much about a level.
      if (analysis === "stems" && (key === "0" || STOP_WORDS.has(key))) return;
      const { column, runs } = termsOf(key);
      visit(WORDS, column, at, at);
      if (analysis === "stems") return;
      for (const run of runs) visit(CHARACTERS, run, at, at);
      if (opens === "nothing") visit(WORDS, lookUp(pairTerm(words[at - 1].key, key)), at - 1, at);
      else if (at > 0) visit(OPENING, lookUp(`opening:${key}`), at, at);
      if (at >= OPENING_WORDS) return;
      opening += at === 0 ? key : ` ${key}`;
      visit(OPENING, lookUp(opening), 0, at);
    });
    if (analysis !== "rich") return;
    for (const { group, words: found, strength } of cues) {
      visit(CUES, lookUp(`cue:${group.name}`), found[0] ?? 0, found.at(-1) ?? 0, strength);
    }
  };
}

function characterRuns(key: string, lookUp: LookUp): number[] {
  const padded = ` ${key} `;
  // Where each letter ends, since some take two code units.
  const ends = [0];
  for (const letter of padded) ends.push(ends[ends.length - 1] + letter.length);
  const runs: number[] = [];
  for (const length of CHARACTER_RUNS) {
    for (let last = length; last < ends.length; last++)
      runs.push(lookUp(`run:${padded.slice(ends[last - length], ends[last])}`));
  }
  return runs;
}

export interface Encoder {
  readonly lookUp: LookUp;
  encode(text: ParsedText): TermRow;
}

/**
 * A term counts once per question. Stems have the value 1, and rich terms are scaled to a fixed length per block.
 * Unknown terms count toward that length, so that on a new subject the pool says less and the prior more.
 * Rare terms get no extra weight, as in TF-IDF, since they tell a question's topic and not its level.
 */
export function createEncoder({ analysis, terms }: Vocabulary): Encoder {
  const numbers = new Map(terms.map((term, index) => [term, index + 1]));
  const lookUp: LookUp = (term) => numbers.get(term) ?? 0;
  const visitTerms = termVisitor(analysis, lookUp);
  const lastSeen = new Int32Array(terms.length + 1);
  const [columns, firstWords, lastWords] = [0, 1, 2].map(() => new Int32Array(terms.length));
  const [blocks, strengths] = [new Uint8Array(terms.length), new Float32Array(terms.length)];
  let turn = 0;
  const encode = (text: ParsedText): TermRow => {
    const sizes = BLOCK_LENGTHS.map(() => 0);
    let slots = 0;
    turn++;
    visitTerms(text, (block, column, first, last, strength = 1) => {
      if (column !== 0 && lastSeen[column] === turn) return;
      lastSeen[column] = turn;
      sizes[block]++;
      if (column === 0) return;
      columns[slots] = column;
      blocks[slots] = block;
      strengths[slots] = strength;
      firstWords[slots] = first;
      lastWords[slots++] = last;
    });
    const factors = BLOCK_LENGTHS.map((length, block) =>
      block === CUES ? length : length / Math.sqrt(sizes[block]),
    );
    const values = strengths.slice(0, slots);
    if (analysis === "rich") for (let slot = 0; slot < slots; slot++) values[slot] *= factors[blocks[slot]];
    return {
      columns: columns.slice(0, slots),
      values,
      firstWords: firstWords.slice(0, slots),
      lastWords: lastWords.slice(0, slots),
    };
  };
  return { lookUp, encode };
}
