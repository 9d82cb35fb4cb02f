import type { Model, OpenModel } from "../../contracts/model.ts";
import { type Random, seededRandom } from "../../numerics/random.ts";
import { range } from "../../numerics/statistics.ts";
import type { BloomCard } from "./card.ts";
import { coachAll } from "./coach.ts";
import { modelJudge } from "./judge.ts";
import { fitLinear } from "./methods/linear.ts";
import { fitNaiveBayes } from "./methods/naive-bayes.ts";
import { type Example, type Scorer, scorerGraph } from "./methods/scorer.ts";
import type { PoolQuestion } from "./pool.ts";
import type { TaggedQuestion } from "./schemas.ts";
import type { BloomSettings } from "./settings.ts";

export const FOLDS = 5;
const MAX_HELD_OUT = 5000;

export interface BloomData {
  readonly questions: readonly PoolQuestion[];
  /** Each question's fold. Near-duplicates share one. */
  readonly folds: readonly number[];
  /** How many of the folds are held out in turn. One is enough of a large pool. */
  readonly heldFolds: number;
  readonly settings: BloomSettings;
}

type Fit = (examples: readonly Example[], levelCount: number, random: Random) => Scorer;

/** The first is the default. */
export const METHODS = {
  linear: fitLinear,
  "naive-bayes": fitNaiveBayes,
  prior: priorAlone,
} satisfies Record<string, Fit>;

export type BloomMethod = keyof typeof METHODS;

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
  const examples = questions.filter((_, index) => folds[index] !== fold);
  const scorer = METHODS[method as BloomMethod](
    examples,
    settings.levels,
    seededRandom(settings.seed, method, fold),
  );
  const { vocabulary, priorWeight, reach } = scorer;
  return {
    graphs: { model: scorerGraph(scorer) },
    card: { levelCount: settings.levels, blueprint: settings.blueprint, vocabulary, priorWeight, reach },
  };
}

/** A fold's questions. Of a very large one, an even sample that gives an accuracy to within 0.007. */
export function heldOut({ questions, folds }: BloomData, fold: number): PoolQuestion[] {
  const held = questions.filter((_, index) => folds[index] === fold);
  const count = Math.min(held.length, MAX_HELD_OUT);
  return range(count).map((index) => held[Math.floor((index * held.length) / count)]);
}

/** Tags some of the pool as one file, with each label as the aim. */
export function tagAll(
  model: OpenModel<BloomCard>,
  questions: readonly PoolQuestion[],
): Promise<TaggedQuestion[]> {
  const aimed = questions.map(({ id, text, level }) => ({ id, text, intended: level + 1 }));
  const texts = questions.map(({ text }) => text);
  return coachAll(modelJudge(model, texts), aimed, model.card.levelCount);
}
