import type { OpenModel } from "../../contracts/model.ts";
import type { Review } from "../../contracts/trainer.ts";
import { closeModel, openModel } from "../../network/session.ts";
import { range, round, sum } from "../../numerics/statistics.ts";
import { agreementOf } from "./agreement.ts";
import type { BloomCard } from "./card.ts";
import type { BloomChecks } from "./checks.ts";
import { type BloomData, fitWithout, heldOut, tagAll } from "./data.ts";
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
  const trial = await tagAll(model, questions.slice(0, TRIAL_QUESTIONS));
  if (!trial.every(({ probabilities }) => Math.abs(sum(probabilities) - 1) < 1e-3)) {
    throw new Error("The exported model does not give probabilities");
  }
  const tagged = await heldOutTags(data, method);
  const names = levelNames(settings.levels);
  const confusion = names.map(() => names.map(() => 0));
  for (const { level, intended = level } of tagged) confusion[intended - 1][level - 1]++;
  const agreement = agreementOf(confusion);
  const checks: BloomChecks = {
    questions: questions.length,
    nearDuplicates: questions.filter(({ group }, row) => group !== row).length,
    ...agreement,
    levels: agreement.levels.map((measures, index) => ({
      level: index + 1,
      name: names[index],
      ...measures,
      words: commonestWords(tagged.filter(({ level }) => level === index + 1)),
    })),
    confusion,
    doubtful: tagged
      .flatMap(({ id, text, level, confidence, flagged, intended = level }) =>
        flagged ? [{ id, text, labelled: intended, predicted: level, confidence }] : [],
      )
      .sort((a, b) => b.confidence - a.confidence)
      .slice(0, MAX_DOUBTFUL),
  };
  const { vocabulary, priorWeight } = model.card;
  return { fit: { terms: vocabulary.terms.length, priorWeight: round(priorWeight, 3) }, checks, notices: [] };
}

/** A model that saw a label repeats it, right or wrong. */
async function heldOutTags(data: BloomData, method: string): Promise<TaggedQuestion[]> {
  const parts: TaggedQuestion[][] = [];
  for (const fold of range(data.heldFolds)) {
    const held = heldOut(data, fold);
    if (held.length === 0) continue;
    const model = await openModel(fitWithout(data, method, fold));
    parts.push(await tagAll(model, held).finally(() => closeModel(model)));
  }
  return parts.flat();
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
