import type { OpenModel } from "../../contracts/model.ts";
import type { Review } from "../../contracts/trainer.ts";
import { closeModel, openModel } from "../../network/session.ts";
import { range, round, sum } from "../../numerics/statistics.ts";
import type { BloomCard } from "./card.ts";
import type { BloomChecks } from "./checks.ts";
import { coach } from "./coach.ts";
import { type BloomData, fitWithout, judgeAll } from "./data.ts";
import { levelNames } from "./levels.ts";
import type { TaggedQuestion } from "./schemas.ts";

const MAX_DOUBTFUL = 20;
const MAX_WORDS = 8;
const TRIAL_QUESTIONS = 200;

export async function reviewBloom(
  model: OpenModel<BloomCard>,
  data: BloomData,
  method: string,
): Promise<Review<BloomChecks>> {
  const { questions, settings } = data;
  const trial = await judgeAll(model, questions.slice(0, TRIAL_QUESTIONS));
  if (!trial.every(({ probabilities }) => Math.abs(sum(probabilities) - 1) < 1e-3)) {
    throw new Error("The exported model does not give probabilities");
  }
  const tagged = await heldOutTags(data, method);
  const names = levelNames(settings.levels);
  const confusion = names.map(() => names.map(() => 0));
  for (const [row, { level }] of tagged.entries()) confusion[questions[row].level][level - 1]++;
  const checks: BloomChecks = {
    questions: questions.length,
    nearDuplicates: questions.filter(({ group }, row) => group !== row).length,
    accuracy: round(sum(confusion.map((counts, level) => counts[level])) / questions.length, 4),
    levels: confusion.map((counts, index) => ({
      level: index + 1,
      name: names[index],
      count: sum(counts),
      recall: sum(counts) === 0 ? null : round(counts[index] / sum(counts), 4),
      words: commonestWords(tagged.filter(({ level }) => level === index + 1)),
    })),
    confusion,
    doubtful: tagged
      .flatMap(({ id, text, level, confidence, flagged }, row) =>
        flagged ? [{ id, text, labelled: questions[row].level + 1, predicted: level, confidence }] : [],
      )
      .sort((a, b) => b.confidence - a.confidence)
      .slice(0, MAX_DOUBTFUL),
  };
  const { vocabulary, priorWeight } = model.card;
  return { fit: { terms: vocabulary.terms.length, priorWeight: round(priorWeight, 3) }, checks, notices: [] };
}

/** A model that saw a label repeats it, right or wrong. */
async function heldOutTags(data: BloomData, method: string): Promise<TaggedQuestion[]> {
  const tagged: TaggedQuestion[] = [];
  for (const fold of new Set(data.folds)) {
    const held = range(data.questions.length).filter((row) => data.folds[row] === fold);
    const questions = held.map((row) => data.questions[row]);
    const model = await openModel(fitWithout(data, method, fold));
    const verdicts = await judgeAll(model, questions).finally(() => closeModel(model));
    questions.forEach(({ id, text, level }, index) => {
      tagged[held[index]] = coach({ id, text, intended: level + 1 }, verdicts[index]);
    });
  }
  return tagged;
}

function commonestWords(questions: readonly TaggedQuestion[]): string[] {
  const counts = new Map<string, number>();
  for (const { words } of questions) {
    const strongest = words[0]?.text.toLowerCase();
    if (strongest !== undefined) counts.set(strongest, (counts.get(strongest) ?? 0) + 1);
  }
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_WORDS)
    .map(([word]) => word);
}
