import { quote } from "../../contracts/errors.ts";
import { argmax, mean, round } from "../../numerics/statistics.ts";
import type { Unfamiliarity } from "./familiarity.ts";
import { levelNames, mergeLevel } from "./levels.ts";
import type { Question } from "./questions.ts";
import { coarsen, type Reading } from "./reading.ts";
import type { TaggedQuestion } from "./schemas.ts";
import type { Word } from "./words.ts";

export interface Verdict extends Reading {
  readonly words: readonly Word[];
  readonly unfamiliarity: Unfamiliarity | undefined;
}

/** The built-in prior, or a dataset's model. */
export interface Judge {
  /** The pool's weight against the prior's on this file, where the model weighs them. */
  readonly poolWeight?: number;
  judge(texts: readonly string[]): Promise<Verdict[]>;
}

/** Small enough that the words of a long file never exist all at once. */
const QUESTIONS_PER_RUN = 64;
/** Two experts often differ by a level, so a question is flagged only when the other level is this much likelier. */
const FLAG_ODDS = 2;
/** Below this, the likeliest level is more often wrong than right. */
const SURE = 0.5;
/** Wording that cannot tell the level can still rule one out. */
const RULED_OUT = 0.04;
const MAX_PHRASES = 3;
/** Of the strongest word's weight. */
const MIN_SHARE = 0.25;

const TASKS = [
  "recall a fact, term or definition",
  "explain an idea in their own words, or give an example of it",
  "use a method on a case that they have not seen",
  "take something apart: compare, find causes or uncover assumptions",
  "make a judgement and defend it by criteria",
  "design or propose something of their own",
];

const UNFAMILIAR_ADVICE: Readonly<Record<Unfamiliarity, string>> = {
  language: "This seems to be in a language that the model has not seen, so it is given no level.",
  wording: "Nothing in this wording is known to point to a level, so it is given no level.",
};

export async function coachAll(
  { judge }: Judge,
  questions: readonly Question[],
  levelCount: number,
): Promise<TaggedQuestion[]> {
  const tagged: TaggedQuestion[] = [];
  for (let start = 0; start < questions.length; start += QUESTIONS_PER_RUN) {
    const part = questions.slice(start, start + QUESTIONS_PER_RUN);
    const verdicts = await judge(part.map(({ text }) => text));
    tagged.push(...verdicts.map((one, row) => coach(part[row], { ...one, ...coarsen(one, levelCount) })));
  }
  return tagged;
}

function coach({ id, text, intended: aim }: Question, verdict: Verdict): TaggedQuestion {
  const { probabilities, unfamiliarity } = verdict;
  const best = argmax(probabilities);
  const intended = aim === undefined ? undefined : mergeLevel(aim, probabilities.length);
  const unsure = !unfamiliarity && probabilities[best] < SURE;
  const flagged =
    intended !== undefined && !unfamiliarity && isFlagged(probabilities[best], probabilities[intended - 1]);
  const words = unfamiliarity
    ? []
    : responsibleWords(text, verdict, best, flagged ? intended - 1 : undefined);
  const tagged: TaggedQuestion = {
    id,
    text,
    level: best + 1,
    confidence: round(probabilities[best], 4),
    probabilities: probabilities.map((probability) => round(probability, 4)),
    words,
    unfamiliar: unfamiliarity !== undefined,
    unsure,
    ...(intended !== undefined && { intended, flagged }),
  };
  if (unfamiliarity) return { ...tagged, advice: UNFAMILIAR_ADVICE[unfamiliarity] };
  if (!flagged) return tagged;
  const names = levelNames(probabilities.length);
  const cause = words.length === 0 ? "" : ` because of ${words.map((word) => quote(word.text)).join(", ")}`;
  const reading = unsure
    ? `Its level is unsure, but it does not read as ${names[intended - 1]}`
    : `Reads as ${names[best]}${cause}`;
  return {
    ...tagged,
    advice: `${reading}. For ${names[intended - 1]}, ask students to ${TASKS[intended - 1]}.`,
  };
}

/** From the probabilities of the likeliest level and of the intended one. */
export function isFlagged(likeliest: number, intended: number): boolean {
  return intended <= (likeliest < SURE ? RULED_OUT : likeliest / FLAG_ODDS);
}

/** The runs of words that most favour `level` over its rival, or over the average level. */
function responsibleWords(
  text: string,
  { words, attribution }: Verdict,
  level: number,
  rival?: number,
): TaggedQuestion["words"] {
  const width = attribution.length / words.length;
  const weights = words.map((_, word) => {
    const own = attribution.subarray(word * width, (word + 1) * width);
    return own[level] - (rival === undefined ? mean(own) : own[rival]);
  });
  const least = Math.max(0.01, MIN_SHARE * weights[argmax(weights)]);
  const runs: { start: number; end: number; weight: number }[] = [];
  words.forEach(({ start, end, opens }, word) => {
    if (weights[word] < least) return;
    const open = weights[word - 1] >= least && opens === "nothing" ? runs.pop() : undefined;
    runs.push({ start: open?.start ?? start, end, weight: (open?.weight ?? 0) + weights[word] });
  });
  return runs
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MAX_PHRASES)
    .map(({ start, end, weight }) => ({
      text: text.slice(start, end),
      start,
      end,
      weight: round(weight, 2),
    }));
}
