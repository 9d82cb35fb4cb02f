import type { Model, OpenModel } from "../../contracts/model.ts";
import { type Random, seededRandom } from "../../numerics/random.ts";
import { range } from "../../numerics/statistics.ts";
import type { BloomCard } from "./card.ts";
import type { Verdict } from "./coach.ts";
import { judgeByModel } from "./judge.ts";
import { fitLinear } from "./methods/linear.ts";
import { fitNaiveBayes } from "./methods/naive-bayes.ts";
import { type Example, type Scorer, scorerGraph } from "./methods/scorer.ts";
import type { PoolQuestion } from "./pool.ts";
import { parseText } from "./reading.ts";
import { QUESTIONS_PER_RUN } from "./reply.ts";
import type { BloomSettings } from "./settings.ts";

export const FOLDS = 5;

export interface BloomData {
  readonly questions: readonly PoolQuestion[];
  /** Each question's fold. Near-duplicates share one. */
  readonly folds: readonly number[];
  readonly settings: BloomSettings;
}

type Fit = (examples: readonly Example[], levelCount: number, random: Random) => Scorer;

/** The first is the default. */
export const METHODS: Readonly<Record<string, Fit>> = {
  linear: fitLinear,
  "naive-bayes": fitNaiveBayes,
  prior: priorAlone,
};

/** The built-in prior takes part, to show what the pool adds to it. */
function priorAlone(_: readonly Example[], levelCount: number): Scorer {
  return {
    vocabulary: { analysis: "none", terms: [] },
    weights: range(levelCount).map(() => [0]),
    biases: range(levelCount).map(() => 0),
    priorWeight: 1,
  };
}

/** Fits a method to the questions outside one fold, or to all of them for null. */
export function fitWithout(
  { questions, folds, settings }: BloomData,
  method: string,
  fold: number | null,
): Model<BloomCard> {
  const examples = questions
    .filter((_, index) => folds[index] !== fold)
    .map(({ text, level, group }) => ({ parsed: parseText(text), level, group }));
  const scorer = METHODS[method](examples, settings.levels, seededRandom(settings.seed, method, fold));
  const { vocabulary, priorWeight } = scorer;
  return {
    graphs: { model: scorerGraph(scorer) },
    card: { levelCount: settings.levels, blueprint: settings.blueprint, vocabulary, priorWeight },
  };
}

export async function judgeAll(
  model: OpenModel<BloomCard>,
  questions: readonly PoolQuestion[],
): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  for (let start = 0; start < questions.length; start += QUESTIONS_PER_RUN) {
    const texts = questions.slice(start, start + QUESTIONS_PER_RUN).map(({ text }) => text);
    verdicts.push(...(await judgeByModel(model, texts)));
  }
  return verdicts;
}
