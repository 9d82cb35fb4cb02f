import { InputError } from "../../contracts/errors.ts";
import type { Notice } from "../../contracts/files.ts";
import { chooseMethods } from "../../contracts/preparing.ts";
import type { Preparation, TrainingInput } from "../../contracts/trainer.ts";
import { assignFolds, seededRandom } from "../../numerics/random.ts";
import { clamp, range } from "../../numerics/statistics.ts";
import type { Bank } from "./bank.ts";
import { ADAPTIVE_METHODS } from "./card.ts";
import type { LabelSource } from "./checks.ts";
import { type AdaptiveSettings, USUAL_TOPIC_ITEMS } from "./settings.ts";
import { drawDecisions, drawTrajectory } from "./simulation.ts";
import { readBank } from "./tables/bank.ts";
import { type ChoicesTable, readDecisions, readTrajectories } from "./tables/choices.ts";
import { readTopics } from "./tables/topics.ts";
import type { Decisions, Trajectory } from "./trajectory.ts";

/** What one network learns from, split by trajectory. */
export interface Choices<Group> {
  readonly labels: LabelSource;
  readonly ids: readonly string[];
  readonly groups: readonly Group[];
  /** Per trajectory, the fold that holds it out. */
  readonly fold: Uint8Array;
}

export interface AdaptiveData {
  readonly bank: Bank;
  readonly trajectories: Choices<Trajectory>;
  readonly decisions: Choices<Decisions>;
  readonly recommended: number;
  readonly settings: AdaptiveSettings;
}

const SIMULATED_TRAJECTORIES = 8000;
const FOLDS = 5;
/** From this many trajectories on, one held-out fifth measures well enough. */
const MIN_FOR_ONE_FOLD = 500;

export const AGREEMENT = "agreement";

export async function prepareAdaptive({
  tables,
  settings,
}: TrainingInput<AdaptiveSettings>): Promise<Preparation<AdaptiveData>> {
  const methods = chooseMethods(settings.methods, ADAPTIVE_METHODS);
  const { items, topics, notices: bankNotices } = await readBank(tables.bank);
  const relations = tables.topics && (await readTopics(tables.topics, topics));
  const givenTrajectories = tables.trajectories && (await readTrajectories(tables.trajectories));
  const givenDecisions = tables.decisions && (await readDecisions(tables.decisions));
  const recommended = recommendedItems(settings, givenDecisions?.groups, tables.decisions?.name);
  const random = seededRandom(settings.seed, "rule-labelled");
  const trajectories = choicesOf(givenTrajectories, () => drawTrajectory(random), settings.seed);
  const decisions = choicesOf(givenDecisions, () => drawDecisions(random, recommended), settings.seed);
  const bank = { items, topics, related: relations?.related ?? topics.map(() => []) };
  const read = [relations, givenTrajectories, givenDecisions].flatMap((table) => table?.notices ?? []);
  const description = `the share of next difficulties matched in held-out ${trajectories.labels} trajectories`;
  return {
    data: { bank, trajectories, decisions, recommended, settings },
    methods,
    skipped: [],
    folds: foldCount(trajectories),
    measures: [{ name: AGREEMENT, description }],
    clearLead: { standardErrors: 2, least: 0.01 },
    size: { items: items.length, topics: topics.length },
    notices: [...bankNotices, ...read, ...ruleNotices(trajectories.labels, decisions.labels)],
  };
}

export function foldCount({ groups }: Choices<unknown>): number {
  return groups.length < MIN_FOR_ONE_FOLD ? FOLDS : 1;
}

/** Outside the range that teachers decided on, the topic network would be guessing. */
function recommendedItems(
  { topicItems }: AdaptiveSettings,
  decisions?: readonly Decisions[],
  file?: string,
): number {
  if (!decisions) return topicItems ?? USUAL_TOPIC_ITEMS;
  const taught = [...new Set(decisions.flat().map(({ recommended }) => recommended))];
  const [least, most] = [Math.min(...taught), Math.max(...taught)];
  const nearest = clamp(topicItems ?? USUAL_TOPIC_ITEMS, least, most);
  if (topicItems === undefined || topicItems === nearest) return nearest;
  const problem = `topicItems is ${topicItems}, but these decisions recommend from ${least} to ${most} items. Set it within that range.`;
  throw new InputError("bad-setting", problem, { file, column: "recommended" });
}

function choicesOf<Group>(
  given: ChoicesTable<Group> | undefined,
  draw: () => Group,
  seed: number,
): Choices<Group> {
  const ids = given?.ids ?? range(SIMULATED_TRAJECTORIES).map(String);
  return {
    labels: given ? "teacher-labelled" : "rule-labelled",
    ids,
    groups: given?.groups ?? ids.map(draw),
    fold: assignFolds(seededRandom(seed, "folds"), new Uint8Array(ids.length), FOLDS),
  };
}

function ruleNotices(difficulty: LabelSource, topic: LabelSource): Notice[] {
  const lacking = [
    ...(difficulty === "rule-labelled" ? [["trajectories", "the next difficulty"]] : []),
    ...(topic === "rule-labelled" ? [["decisions", "when a topic is finished"]] : []),
  ];
  if (lacking.length === 0) return [];
  const [files, subjects] = [
    lacking.map(([file]) => file).join(" or "),
    lacking.map(([, what]) => what).join(" and "),
  ];
  const message =
    `With no ${files} file, the choices of ${subjects} are rule-labelled: ` +
    "they come from the built-in rule on simulated students, not from teachers.";
  return [{ code: "rule-labelled", message }];
}
