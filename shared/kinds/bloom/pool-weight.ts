import { clamp } from "../../numerics/statistics.ts";
import type { PoolReach } from "./card.ts";
import { type LookUp, pairTerm } from "./terms.ts";
import { splitWords } from "./words.ts";

/** A file's share of known word pairs, over the pool's own. The pool's weight rises from the first to the second. */
const [UNFAMILIAR, FAMILIAR] = [0.75, 0.95];
/** The pairs of one question are known or unknown together, which about doubles the binomial variance. */
const DISPERSION = 2;
const ENOUGH_QUESTIONS = 2000;

/**
 * The pool's weight against the prior's, from 0 to 1. Much of what a pool teaches is its authors' habits, which mislead
 * on other authors' questions. Word pairs show those habits best, so the share of the file's pairs that the pool knows
 * is compared with that of its own held-out questions. A short file gets the benefit of one standard error.
 */
export function poolWeight(
  { knownPairs, minWeight }: PoolReach,
  lookUp: LookUp,
  texts: readonly string[],
): number {
  let [known, total] = [0, 0];
  const stride = Math.ceil(texts.length / ENOUGH_QUESTIONS);
  for (let row = 0; row < texts.length; row += stride) {
    splitWords(texts[row]).forEach(({ key, opens }, at, words) => {
      if (opens !== "nothing") return;
      total++;
      if (lookUp(pairTerm(words[at - 1].key, key)) !== 0) known++;
    });
  }
  if (total === 0 || knownPairs === 0) return 1;
  const standardError = Math.sqrt((DISPERSION * knownPairs * (1 - knownPairs)) / total);
  const familiarity = (known / total + standardError) / knownPairs;
  return clamp((familiarity - UNFAMILIAR) / (FAMILIAR - UNFAMILIAR), minWeight, 1);
}
