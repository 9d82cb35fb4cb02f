import type { Model, OpenModel } from "../../contracts/model.ts";
import { chooseMethods } from "../../contracts/preparing.ts";
import type { HeldOutScores, Measure, Preparation, Trainer, TrainingInput } from "../../contracts/trainer.ts";
import { unitKey } from "../../numerics/hash.ts";
import { seededRandom } from "../../numerics/random.ts";
import { parseBlueprint } from "./blueprint.ts";
import type { BloomCard } from "./card.ts";
import { type BloomData, FOLDS, fitWithout, heldOut, METHODS, tagAll } from "./data.ts";
import { groupedFolds } from "./near-duplicates.ts";
import { gatherPool } from "./pool.ts";
import { reviewBloom } from "./review.ts";
import { type BloomSettings, bloomSettings } from "./settings.ts";

export interface FittedBloom extends Model<BloomCard> {
  readonly method: string;
}

export const bloomTrainer: Trainer<BloomSettings, BloomData, FittedBloom> = {
  settings: bloomSettings,
  prepare,
  fit: async (data, { method, fold }) => ({ ...fitWithout(data, method, fold), method }),
  score,
  review: (model, data, { method }) => reviewBloom(model, data, method),
};

const MIN_TO_COMPARE = 10;
/** One fold of this size measures an accuracy with a standard error of about 0.01. */
const ENOUGH_TO_HOLD_OUT = 2000;

const MEASURES: readonly Measure[] = [
  { name: "accuracy", description: "the share of questions given their labelled level" },
  { name: "within one", description: "the share given that level or a neighbour" },
];

async function prepare({
  tables,
  batches,
  settings,
  alwaysHoldOut,
}: TrainingInput<BloomSettings>): Promise<Preparation<BloomData>> {
  const methods = chooseMethods(settings.methods, Object.keys(METHODS));
  if (settings.blueprint !== undefined) parseBlueprint(settings.blueprint, settings.levels);
  const { questions, notices } = await gatherPool(tables.questions, batches, settings.levels);
  const groups = new Set(questions.map(({ group }) => group)).size;
  const folds = groupedFolds(seededRandom(settings.seed, "folds"), questions, FOLDS);
  // One large group of near-duplicates can make the first fold most of the pool.
  const first = folds.filter((fold) => fold === 0).length;
  const heldFolds = first >= ENOUGH_TO_HOLD_OUT && first < questions.length / 2 ? 1 : FOLDS;
  return {
    data: { questions, folds, heldFolds, settings },
    methods,
    // It learns topics and knows no prior, so a lead within the pool says nothing of the next exam.
    baselines: ["naive-bayes"],
    skipped: [],
    folds: groups >= MIN_TO_COMPARE && (methods.length > 1 || alwaysHoldOut) ? heldFolds : 0,
    measures: MEASURES,
    clearLead: { standardErrors: 2, least: 0.01 },
    size: { questions: questions.length, levels: settings.levels },
    notices,
  };
}

async function score(model: OpenModel<BloomCard>, data: BloomData, fold: number): Promise<HeldOutScores> {
  const held = heldOut(data, fold);
  const tagged = await tagAll(model, held);
  const misses = held.map(({ level }, row) => Math.abs(tagged[row].level - 1 - level));
  return {
    units: held.map(({ id, text }) => unitKey(id, text)),
    values: {
      accuracy: misses.map((miss) => Number(miss === 0)),
      "within one": misses.map((miss) => Number(miss <= 1)),
    },
  };
}
