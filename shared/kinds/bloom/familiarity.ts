import {
  ces,
  dan,
  deu,
  eng,
  fin,
  fra,
  hun,
  ind,
  ita,
  nld,
  pol,
  por,
  ron,
  spa,
  swe,
  tur,
  vie,
} from "stopword";
import { CALCULATION } from "./prior/calculation.ts";
import { CUE_WORDS } from "./prior/phrases.ts";
import type { ParsedText } from "./reading.ts";

/** Why a text is unlike anything that the model has seen. */
export type Unfamiliarity = "language" | "wording";

export const ENGLISH: ReadonlySet<string> = new Set([...eng, ...CUE_WORDS]);
const FOREIGN: ReadonlySet<string> = new Set(
  [ces, dan, deu, fin, fra, hun, ind, ita, nld, pol, por, ron, spa, swe, tur, vie].flat(),
);
const IDEOGRAPH = /\p{sc=Han}/u;
const OTHER_SCRIPT = /[^\p{Script=Latin}\p{M}']/u;

/**
 * A subject's own terms are always new, so unknown words prove nothing. A language shows in its script and its
 * function words. Single letters are passed over, because formulas are full of them.
 */
export function unfamiliarity(
  { words, cues }: ParsedText,
  knows: (word: string) => boolean,
): Unfamiliarity | undefined {
  let [known, shared, foreign] = [0, 0, 0];
  for (const { key } of words) {
    if (key.length < 2 && !IDEOGRAPH.test(key)) continue;
    if (!knows(key)) foreign += Number(FOREIGN.has(key) || OTHER_SCRIPT.test(key));
    else if (FOREIGN.has(key)) shared++;
    else known++;
  }
  if (foreign > known + shared / 2) return "language";
  const isSum = cues.some(({ group }) => group === CALCULATION);
  return known + shared === 0 && !isSum ? "wording" : undefined;
}

/** The prior alone can also say nothing of English that holds none of its verbs and forms. */
export function unfamiliarityToPrior(text: ParsedText): Unfamiliarity | undefined {
  const hasCue = text.cues.some(
    ({ group, strength, words }) => strength >= 0.4 && (words.length > 0 || group === CALCULATION),
  );
  return unfamiliarity(text, (word) => ENGLISH.has(word)) ?? (hasCue ? undefined : "wording");
}
