import { softmaxInPlace } from "../../../numerics/probability.ts";
import type { ParsedText, Reading } from "../reading.ts";

/** A question that asks for nothing demanding most likely asks for a fact. */
const BASE_ODDS = [0.3, 0.2, 0, 0, 0, 0];

/** P(level) ∝ exp(base + Σ strength · odds), over the cues found. Six levels. */
export function readByPrior({ words, cues }: ParsedText): Reading {
  const probabilities = [...BASE_ODDS];
  const attribution = new Float32Array(words.length * BASE_ODDS.length);
  for (const cue of cues) {
    cue.group.odds.forEach((odds, level) => {
      probabilities[level] += cue.strength * odds;
      for (const word of cue.words)
        attribution[word * BASE_ODDS.length + level] += (cue.strength * odds) / cue.words.length;
    });
  }
  softmaxInPlace(probabilities);
  return { probabilities, attribution };
}
