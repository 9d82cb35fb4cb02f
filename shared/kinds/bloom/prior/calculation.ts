import type { Options } from "../options.ts";
import type { Word } from "../words.ts";
import { type Figures, findFigures, isAmount, wordSet } from "./figures.ts";
import type { Cue, CueGroup } from "./phrases.ts";
import { isPlain } from "./shapes.ts";

export const CALCULATION: CueGroup = { name: "a calculation", odds: [0, 0.4, 2.9, 0.6, 0.2, 0] };
/** Figures beside another task, such as "Explain" or "Design", which still decides. */
const FIGURES: CueGroup = { name: "figures", odds: [0, 0.1, 0.9, 0.3, 0.1, 0.1] };

/** Where a question has figures to work on, these verbs ask for the result. */
const ASKING =
  wordSet(`state list name identify give write fill select choose express convert estimate predict
  arrange order sort make`);
/** These are mathematical terms when a formula or a number follows at once. */
const OPERATIONS = wordSet(
  "evaluate differentiate integrate compare combine rearrange rewrite construct generate rank translate",
);
/** With one of these, a single figure is enough to work on. */
const WORKING =
  wordSet(`root squared cubed factors multiple multiples prime percent percentage fraction decimal
  binary ratio probability chance area perimeter circumference volume mass moles speed density value equal
  equivalent sum product plus minus times divided multiplied nearest mean median remainder convert express round
  many much long far fast largest smallest greatest`);
/** A cue that gives another level this much is a task of its own. */
const DECISIVE_ODDS = 1.6;
const APPLY = 2;

/**
 * Reads "Evaluate 3 + 4 × 2" and "What is 15% of 240?" as applying a procedure. The figures change what the verb
 * means, so its cue is replaced and not merely outweighed.
 */
export function withCalculation(
  text: string,
  words: readonly Word[],
  cues: readonly Cue[],
  options?: Options,
): readonly Cue[] {
  const figures = findFigures(text.slice(0, options?.start), words);
  if (!isEnoughToWorkOn(figures, words, options)) return cues;
  const asksResult = (cue: Cue): boolean => {
    const [first] = cue.words;
    const key = cue.isVerb ? words[first].key : "";
    if (OPERATIONS.has(key)) return hasOperand(words, first, figures);
    return isPlain(cue) || (ASKING.has(key) && Math.max(...cue.group.odds.slice(APPLY + 1)) < DECISIVE_ODDS);
  };
  const others = cues.filter((cue) => !asksResult(cue));
  const hasOtherTask = others.some(({ group, strength }) =>
    group.odds.some((odds, level) => level !== APPLY && strength * odds >= DECISIVE_ODDS),
  );
  const verbs = cues.filter((cue) => cue.isVerb && cue.strength > 0.5 && asksResult(cue));
  const shown = new Set([...verbs.flatMap((cue) => cue.words), ...figures.quantities]);
  return [...others, { group: hasOtherTask ? FIGURES : CALCULATION, words: [...shown], strength: 1 }];
}

function isEnoughToWorkOn({ formulas, count }: Figures, words: readonly Word[], options?: Options): boolean {
  if (formulas.length > 0) return true;
  const offersAmounts = options?.texts.every(isAmount) ?? false;
  if (count === 0) return offersAmounts && words.some(({ key }) => /^(?:larg|small|great)est$/.test(key));
  return count + Number(offersAmounts) + Number(words.some(({ key }) => WORKING.has(key))) >= 2;
}

/** "Evaluate 3 + 4" and "Construct a 95% interval" have one. "Evaluate the claim that 90% fail" has not. */
function hasOperand(words: readonly Word[], verb: number, { formulas, quantities }: Figures): boolean {
  const next = words[verb + 1]?.key === "a" ? verb + 2 : verb + 1;
  const reach = words[Math.min(words.length - 1, verb + 3)].end;
  return quantities.includes(next) || formulas.some((start) => start >= words[verb].end && start <= reach);
}
