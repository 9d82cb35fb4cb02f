import { argmax, range, sum } from "../../numerics/statistics.ts";
import { findCues } from "./prior/cues.ts";
import type { Cue } from "./prior/phrases.ts";
import { splitWords, type Word, withoutMarkup } from "./words.ts";

/** A question's text, taken apart once for every model. */
export interface ParsedText {
  readonly words: readonly Word[];
  readonly cues: readonly Cue[];
}

/** What a model makes of one question. Levels count from 0 here. */
export interface Reading {
  readonly probabilities: readonly number[];
  /** Words × levels: the log odds that each word adds to each level. */
  readonly attribution: Float32Array;
}

export function parseText(text: string): ParsedText {
  const words = splitWords(text);
  return { words, cues: findCues(withoutMarkup(text), words) };
}

/** For counting stems, which needs no cues. */
export function parseWords(text: string): ParsedText {
  return { words: splitWords(text), cues: [] };
}

/** Merges the upper levels into one, which the likeliest of them explains. */
export function coarsen(reading: Reading, levelCount: number): Reading {
  const { probabilities, attribution } = reading;
  const width = probabilities.length;
  if (width === levelCount) return reading;
  const last = levelCount - 1;
  const upper = probabilities.slice(last);
  const sources = [...range(last), last + argmax(upper)];
  return {
    probabilities: [...probabilities.slice(0, last), sum(upper)],
    attribution: new Float32Array((attribution.length / width) * levelCount).map(
      (_, cell) => attribution[Math.floor(cell / levelCount) * width + sources[cell % levelCount]],
    ),
  };
}
