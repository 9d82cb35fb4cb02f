import type { Model, OpenModel, Session } from "../../contracts/model.ts";
import type { HeldOutScores, Review, Task, Trainer } from "../../contracts/trainer.ts";
import { openSession } from "../../network/session.ts";
import { unitKey } from "../../numerics/hash.ts";
import { seededRandom } from "../../numerics/random.ts";
import { mean, range, round } from "../../numerics/statistics.ts";
import type { AdaptiveCard, AdaptiveMethod } from "./card.ts";
import type { AdaptiveChecks } from "./checks.ts";
import { SUMMARY_FEATURES, TOPIC_FEATURES, TURN_FEATURES } from "./features.ts";
import { fitDifficulty, fitTopic, type NetworkOptions } from "./networks.ts";
import { chooseDifficulties, decideTopics } from "./predict.ts";
import { type AdaptiveData, AGREEMENT, type Choices, prepareAdaptive } from "./prepare.ts";
import { adaptiveChecks, adaptiveNotices } from "./review.ts";
import { type AdaptiveSettings, adaptiveSettings } from "./settings.ts";
import { type Decisions, histories, type Trajectory } from "./trajectory.ts";

export const topicBankTrainer: Trainer<AdaptiveSettings, AdaptiveData, Model<AdaptiveCard>> = {
  settings: adaptiveSettings,
  prepare: prepareAdaptive,
  fit,
  score,
  review,
};

const MAX_MEMORY = 12;

function trainingPart<Group>({ groups, fold }: Choices<Group>, heldOut: number | null): Group[] {
  return groups.filter((_, index) => fold[index] !== heldOut);
}

/** Every method gets the same topic network. */
function optionsOf({ seed, engine }: AdaptiveSettings, network: string): NetworkOptions {
  return { random: seededRandom(seed, network), engine };
}

/** Methods differ only in their difficulty network, so a fold's model holds no other. */
async function fit(data: AdaptiveData, { method, fold }: Task): Promise<Model<AdaptiveCard>> {
  const { bank, recommended, settings } = data;
  const trajectories = trainingPart(data.trajectories, fold);
  // The length that a tenth of the trajectories reach: later places have too few examples to learn from.
  const lengths = trajectories.map(({ length }) => length).sort((a, b) => b - a);
  const memory = Math.min(MAX_MEMORY, lengths[Math.floor(lengths.length / 10)]);
  const reading = { method: method as AdaptiveMethod, memory };
  const graphs = {
    difficulty: await fitDifficulty(trajectories, reading, optionsOf(settings, method)),
    ...(fold === null && { topic: await fitTopic(data.decisions.groups, optionsOf(settings, "topic")) }),
  };
  return { graphs, card: { bank, reading, recommended, ...describeGraphs(reading.method), settings } };
}

function describeGraphs(method: AdaptiveMethod): Pick<AdaptiveCard, "inputs" | "outputs"> {
  const [rows, features] = method === "lstm" ? ["rows, steps", TURN_FEATURES] : ["rows", SUMMARY_FEATURES];
  return {
    inputs: {
      answers: `difficulty.onnx, float32 [${rows}, ${features.length}], over a topic's last \`memory\` answers: ${features.join(", ")}`,
      topic: `topic.onnx, float32 [rows, ${TOPIC_FEATURES.length}]: ${TOPIC_FEATURES.join(", ")}`,
    },
    outputs: {
      chances: `difficulty.onnx, float32 [${rows}, 5]: the probability that each difficulty comes next`,
      goOn: "topic.onnx, float32 [rows, 1]: the probability that the topic should go on",
    },
  };
}

/** Per trajectory, the share of its choices that the model repeats. */
async function difficultyAgreement(
  { card, sessions }: OpenModel<AdaptiveCard>,
  trajectories: readonly Trajectory[],
): Promise<number[]> {
  const chosen = await chooseDifficulties(sessions.difficulty, card.reading, trajectories.flatMap(histories));
  let row = 0;
  return trajectories.map((trajectory) => mean(trajectory.map(({ next }) => Number(chosen[row++] === next))));
}

async function topicAgreement(session: Session, groups: readonly Decisions[]): Promise<number> {
  const decisions = groups.flat();
  const goOn = await decideTopics(session, decisions);
  return mean(decisions.map((decision, row) => Number(decision.goOn === goOn[row])));
}

async function score(
  model: OpenModel<AdaptiveCard>,
  data: AdaptiveData,
  fold: number,
): Promise<HeldOutScores> {
  const { ids, groups } = data.trajectories;
  const heldOut = range(ids.length).filter((index) => data.trajectories.fold[index] === fold);
  return {
    units: heldOut.map((index) => unitKey(ids[index], JSON.stringify(groups[index]))),
    values: {
      [AGREEMENT]: await difficultyAgreement(
        model,
        heldOut.map((index) => groups[index]),
      ),
    },
  };
}

/** The topic network is no part of the comparison, so it is tried here on a fifth that a trial fit left out. */
async function heldOutTopicAgreement({ decisions, settings }: AdaptiveData): Promise<number> {
  const session = await openSession(await fitTopic(trainingPart(decisions, 0), optionsOf(settings, "topic")));
  try {
    return await topicAgreement(
      session,
      decisions.groups.filter((_, index) => decisions.fold[index] === 0),
    );
  } finally {
    await session.close();
  }
}

async function review(model: OpenModel<AdaptiveCard>, data: AdaptiveData): Promise<Review<AdaptiveChecks>> {
  const heldOutAgreement = round(await heldOutTopicAgreement(data), 4);
  const fit = {
    trainingAgreement: round(mean(await difficultyAgreement(model, data.trajectories.groups)), 4),
    topicTrainingAgreement: round(await topicAgreement(model.sessions.topic, data.decisions.groups), 4),
    topicHeldOutAgreement: heldOutAgreement,
  };
  const checks = adaptiveChecks(data, heldOutAgreement);
  return { fit, checks, notices: adaptiveNotices(checks, data.recommended) };
}
