import { randomNormal } from "d3-random";
import { type Random, randomIndex, uniform } from "../../numerics/random.ts";
import { range } from "../../numerics/statistics.ts";
import { DIFFICULTY_COUNT, EASIEST, MIDDLE } from "./bank.ts";
import { chanceOfRight } from "./level.ts";
import { RULE_MEMORY, ruleDifficulty, ruleGoesOn } from "./rule.ts";
import { MIN_TOPIC_ITEMS } from "./settings.ts";
import {
  type Decisions,
  meanScore,
  type Trajectory,
  testedness,
  timeDeviation,
  topicState,
} from "./trajectory.ts";

const UNTIMED_SHARE = 0.25;
/** A real bank sometimes lacks the difficulty that was chosen, so the networks must see that too. */
const SUBSTITUTED_SHARE = 0.15;

/** A simulated student, led through one topic by the rule. */
export function drawTrajectory(random: Random, length = RULE_MEMORY): Trajectory {
  const normal = randomNormal.source(random)();
  const level = uniform(random, 0, 6);
  const timed = random() > UNTIMED_SHARE;
  const trajectory: Trajectory[number][] = [];
  for (let wanted = MIDDLE; trajectory.length < length; ) {
    const difficulty =
      random() < SUBSTITUTED_SHARE ? EASIEST + randomIndex(random, DIFFICULTY_COUNT) : wanted;
    const score = Number(random() < chanceOfRight(level, difficulty));
    const deviation = timed ? timeDeviation(Math.exp(0.6 * normal() + 0.1 * (difficulty - level)), 1) : 0;
    const turn = { difficulty, score, deviation };
    wanted = ruleDifficulty([...trajectory, turn]);
    trajectory.push({ ...turn, next: wanted });
  }
  return trajectory;
}

/** The rule's decisions on such a student, in a topic that may be related to others, until it is finished. */
export function drawDecisions(random: Random, topicItems: number): Decisions {
  const recommended = Math.max(MIN_TOPIC_ITEMS, topicItems - randomIndex(random, 3));
  const turns = drawTrajectory(random, recommended + 1);
  const related = range(randomIndex(random, 3)).map((topic) => ({ topic, relatedness: random() }));
  const otherScores = related.map(() => random());
  const decisions: Decisions[number][] = [];
  for (let asked = MIN_TOPIC_ITEMS; decisions.at(-1)?.goOn !== false; asked++) {
    const soFar = turns.slice(0, asked);
    const state = topicState(soFar, testedness(meanScore(soFar), related, otherScores), recommended);
    decisions.push({ ...state, goOn: ruleGoesOn(state) });
  }
  return decisions;
}
