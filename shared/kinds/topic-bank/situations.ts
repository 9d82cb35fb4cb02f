import { seededRandom, uniform } from "../../numerics/random.ts";
import { clamp, round } from "../../numerics/statistics.ts";
import { MIDDLE } from "./bank.ts";
import { chanceOfRight } from "./level.ts";
import { MIN_TOPIC_ITEMS } from "./settings.ts";
import { meanScore, type TopicState, type Turn, testedness, topicState } from "./trajectory.ts";

// Chumakova et al. (2023) gathered teachers' choices with a program that posed balanced situations. This is ours.

/** The next difficulty, or the end of the topic. */
export type Choice = number | "finish";

/** What the imagined students have in common with the bank's real ones. */
export interface Setting {
  readonly seed: number;
  readonly recommended: number;
  readonly isTimed: boolean;
  /** The sum of a topic's relatedness to the others. */
  readonly relatedness: number;
}

/** One imagined student in one topic, at the moment when the teacher chooses. */
export interface Situation {
  /** Counted from 0. */
  readonly student: number;
  readonly turns: readonly Turn[];
  /** The mean score in related topics, where the bank has those. */
  readonly relatedScore?: number;
  readonly state: TopicState;
  readonly canFinish: boolean;
  readonly canGoOn: boolean;
}

/** Weak, strong and middling students take turns, so that any few of them reach every difficulty. */
const LEVELS = [3, 5.5, 1, 4, 2, 6, 0.5];
/** Quick, usual and slow, as deviations from the normal time. */
const PACES = [-0.6, 0, 0, 1];

/** The situation at which each choice was made, and last the one that awaits a choice. The same choices give the same. */
export function situationsOf(setting: Setting, choices: readonly Choice[]): Situation[] {
  const situations = [situationAfter(setting, 0, [], MIDDLE)];
  for (const choice of choices) {
    const { student, turns } = situations[situations.length - 1];
    situations.push(
      choice === "finish"
        ? situationAfter(setting, student + 1, [], MIDDLE)
        : situationAfter(setting, student, turns, choice),
    );
  }
  return situations;
}

function situationAfter(
  { seed, recommended, isTimed, relatedness }: Setting,
  student: number,
  earlier: readonly Turn[],
  difficulty: number,
): Situation {
  const level = LEVELS[student % LEVELS.length];
  const random = seededRandom(seed, "situation", student, earlier.length);
  const score = Number(random() < chanceOfRight(level, difficulty));
  const deviation = isTimed ? PACES[Math.floor(PACES.length * random())] : 0;
  const turns = [...earlier, { difficulty, score, deviation }];
  const luck = uniform(seededRandom(seed, "related", student), -0.3, 0.3);
  const relatedScore = round(clamp(level / 6 + luck, 0, 1), 1);
  const tested = testedness(meanScore(turns), [{ topic: 0, relatedness }], [relatedScore]);
  return {
    student,
    turns,
    ...(relatedness > 0 && { relatedScore }),
    state: topicState(turns, round(tested, 3), recommended),
    canFinish: turns.length >= MIN_TOPIC_ITEMS,
    canGoOn: turns.length < 2 * recommended,
  };
}

type Row = Record<string, string | number>;

/** The rows of the tables `trajectories` and `decisions`. Only what the teacher was free to choose is a decision. */
export function choiceRows(
  setting: Setting,
  choices: readonly Choice[],
): { trajectories: Row[]; decisions: Row[] } {
  const situations = situationsOf(setting, choices);
  const made = choices.map((choice, at) => ({
    ...situations[at],
    choice,
    trajectory: `${setting.seed}-${situations[at].student + 1}`,
  }));
  return {
    trajectories: made.map(({ trajectory, turns, choice }) => ({
      trajectory,
      step: turns.length,
      ...turns[turns.length - 1],
      next: choice === "finish" ? "" : choice,
    })),
    decisions: made
      .filter(({ canFinish, canGoOn }) => canFinish && canGoOn)
      .map(({ trajectory, state, choice }) => ({
        trajectory,
        ...state,
        continue: Number(choice !== "finish"),
      })),
  };
}
