import type { Options } from "../options.ts";
import type { Word } from "../words.ts";
import { wordSet } from "./figures.ts";
import type { Cue, CueGroup } from "./phrases.ts";

/** What a question's build says, apart from its phrases. Model-written like the verbs. */
const SHAPES = {
  lookUp: { name: "a short question of fact", odds: [0.9, 0, 0, 0, 0, 0] },
  completion: { name: "a sentence to complete", odds: [1.4, 0.8, 0.3, 0, -0.5, 0] },
  reason: { name: "a reason to complete", odds: [0.3, 2.3, 0.3, 0.8, -0.5, 0] },
  outcome: { name: "an outcome to complete", odds: [0, 1.0, 1.7, 0.6, -0.5, 0] },
  scenario: { name: "a case", odds: [0, 0.5, 1.5, 1.0, 0.5, 0.3] },
  setUp: { name: "a set-up", odds: [0, 0.4, 0.4, 0.5, 0.2, 0.1] },
  // Picking an answer makes nothing new.
  choice: { name: "a choice", odds: [0, 0, 0, 0, -0.2, -2] },
  terms: { name: "terms as options", odds: [0.6, 0, 0.1, 0, 0, 0] },
  statements: { name: "statements as options", odds: [0, 0.9, 0.4, 0.6, 0.3, 0] },
} as const satisfies Record<string, CueGroup>;

/** The groups that only say that something is asked, by their names. */
const PLAIN = new Set([
  "what",
  "what is|are|was|were",
  "how many|much|long|far|fast|old",
  "which of the|these",
  "select",
  SHAPES.lookUp.name,
  SHAPES.completion.name,
]);
/** After a case, "What is…" asks about the case. And a verb in the set-up tells, and does not ask. */
const ASIDE = 0.25;
/** A cue with these odds sets a task in so many words, which needs no guess from the shape. */
const LEADING_ODDS = 2;
const MAX_LOOK_UP_WORDS = 12;
const MIN_SET_UP_WORDS = 4;
const MAX_TERM_WORDS = 3;

/** A case is about somebody or something in particular, where a fact is about things in general. */
const CASE_OPENINGS = wordSet("a an you your two three four some several after during while suppose if when");
const CASE_WORDS = wordSet("he she his her him wants needs notices observes reports finds decides asks");
const REASON_ENDS = wordSet("because since why");
const OPEN_ENDS =
  wordSet(`is are was were be have has will would likely the a an n of in as from for with on at
  by to through that called except because since why`);
const QUESTION_WORDS = wordSet("what which who whom whose where when");

/** Tells the set-up from what is asked, as Mead and Zhou propose, and adds cues for the question's shape. */
export function withShape(
  text: string,
  words: readonly Word[],
  phrases: readonly Cue[],
  options?: Options,
): Cue[] {
  const asking = askingStart(text, words, phrases);
  const isSetUp = asking >= MIN_SET_UP_WORDS;
  const isCase = isSetUp && (CASE_OPENINGS.has(words[0].key) || words.some(({ key }) => CASE_WORDS.has(key)));
  const weighed = (cue: Cue): Cue =>
    (isSetUp && cue.words[0] < asking) || (isCase && isPlain(cue))
      ? { ...cue, strength: cue.strength * ASIDE }
      : cue;
  const cues = phrases.map(weighed);
  const add = (group: CueGroup, at: readonly number[], strength = 1): void => {
    cues.push({ group, words: at, strength });
  };
  const isLed = cues.some(({ group, strength }) => strength * Math.max(...group.odds) >= LEADING_ODDS);
  const isBare = !isSetUp && cues.every((cue) => cue.strength <= 0.5 || isPlain(cue));
  const ending = isLed ? undefined : completionOf(text, words.slice(asking), options);
  const opener = [asking, asking + 1].find((at) => QUESTION_WORDS.has(words[at]?.key));
  const asksWhich = opener !== undefined && words[opener].key === "which";
  if (isSetUp) add(isCase ? SHAPES.scenario : SHAPES.setUp, isCase ? [0, 1, 2] : [], isLed ? ASIDE : 1);
  if (ending) cues.push(weighed({ group: ending, words: [words.length - 1], strength: 1 }));
  else if (isBare && opener !== undefined && words.length <= MAX_LOOK_UP_WORDS) {
    // What "Which…?" demands depends on options that may not be shown.
    add(SHAPES.lookUp, [opener], asksWhich ? ASIDE : 1);
  }
  if (options || ending || (asksWhich && !isLed)) add(SHAPES.choice, []);
  if (options) add(areTerms(options) ? SHAPES.terms : SHAPES.statements, []);
  return cues;
}

/** Whether a cue stands for no more than that a question is asked, and so gives way to a case or to figures. */
export function isPlain({ group }: Cue): boolean {
  return PLAIN.has(group.name);
}

function areTerms({ texts }: Options): boolean {
  const terms = texts.filter((option) => option.split(/\s+/).length <= MAX_TERM_WORDS);
  return terms.length > texts.length / 2;
}

/** The first word of the first sentence that asks or commands, or else of the last. */
function askingStart(text: string, words: readonly Word[], phrases: readonly Cue[]): number {
  const command = phrases.find((cue) => isCommand(cue, words))?.words[0] ?? words.length;
  let start = 0;
  for (let at = 1; at < words.length && at <= command; at++) {
    if (words[at].opens !== "sentence") continue;
    if (text.slice(words[at - 1].end, words[at].start).includes("?")) break;
    start = at;
  }
  return start;
}

/** Not the "evaluate" of "Engineers design bridges and evaluate them", nor the "When" of "When ice melts, …". */
function isCommand({ isVerb, strength, words: [first] }: Cue, words: readonly Word[]): boolean {
  const isJoined = /^(?:and|or)$/.test(words[first - 1]?.key);
  return isVerb === true && strength > 0.5 && !isJoined && !/^whe/.test(words[first].key);
}

/** A stem that breaks off, or has a blank, for an option to fill. */
function completionOf(text: string, asked: readonly Word[], options?: Options): CueGroup | undefined {
  const sentence = text.slice(asked[0].start, options?.start).trimEnd();
  if (sentence.includes("?") || /^(?:wh(?:at|ich|o|y)|how)$/.test(asked[0].key)) return undefined;
  const last = asked[asked.length - 1].key;
  const breaksOff = OPEN_ENDS.has(last) && !sentence.endsWith(".");
  if (!breaksOff && !options && !/__|\.\.\.|…/.test(sentence)) return undefined;
  if (REASON_ENDS.has(last) || asked.some(({ key }) => key === "reason")) return SHAPES.reason;
  return asked.some(({ key }) => /^(?:will|would|if)$/.test(key)) ? SHAPES.outcome : SHAPES.completion;
}
