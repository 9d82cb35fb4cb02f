import { quote } from "../../contracts/errors.ts";
import { argmax, mean, round } from "../../numerics/statistics.ts";
import type { Strangeness } from "./familiarity.ts";
import { levelNames, mergeLevel } from "./levels.ts";
import type { Question } from "./questions.ts";
import type { Reading } from "./reading.ts";
import type { TaggedQuestion } from "./schemas.ts";
import type { Word } from "./words.ts";

export interface Verdict extends Reading {
  readonly words: readonly Word[];
  readonly strangeness: Strangeness | undefined;
}

/** Two experts often differ by a level, so a question is flagged only when the other level is this much likelier. */
const FLAG_ODDS = 2;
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

const STRANGE: Readonly<Record<Strangeness, string>> = {
  language: "This seems to be in a language that the model has not seen, so its level is a guess.",
  wording: "Nothing in this wording is known to point to a level, so its level is a guess.",
};

export function coach({ id, text, intended: aim }: Question, verdict: Verdict): TaggedQuestion {
  const { probabilities, strangeness } = verdict;
  const best = argmax(probabilities);
  const intended = aim === undefined ? undefined : mergeLevel(aim, probabilities.length);
  const flagged =
    intended !== undefined && !strangeness && probabilities[best] >= FLAG_ODDS * probabilities[intended - 1];
  const words = strangeness ? [] : responsibleWords(text, verdict, best, flagged ? intended - 1 : undefined);
  const tagged: TaggedQuestion = {
    id,
    text,
    level: best + 1,
    confidence: round(probabilities[best], 4),
    probabilities: probabilities.map((probability) => round(probability, 4)),
    words,
    unfamiliar: strangeness !== undefined,
    ...(intended !== undefined && { intended, flagged }),
  };
  if (strangeness) return { ...tagged, advice: STRANGE[strangeness] };
  if (!flagged) return tagged;
  const names = levelNames(probabilities.length);
  const cause = words.length === 0 ? "" : ` because of ${words.map((word) => quote(word.text)).join(", ")}`;
  return {
    ...tagged,
    advice: `Reads as ${names[best]}${cause}. For ${names[intended - 1]}, ask students to ${TASKS[intended - 1]}.`,
  };
}

/** The runs of words that most favour `level` over its rival, or over the average level. */
function responsibleWords(
  text: string,
  { words, credit }: Verdict,
  level: number,
  rival?: number,
): TaggedQuestion["words"] {
  const width = credit.length / words.length;
  const weights = words.map((_, word) => {
    const own = credit.subarray(word * width, (word + 1) * width);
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
