import { clamp } from "../../numerics/statistics.ts";
import { EASIEST, HARDEST } from "./bank.ts";
import { meanScore, type TopicState, type Turn } from "./trajectory.ts";

// The paper's networks learned teachers' choices, which are not public. These two rules are our own
// stand-in for a dataset that has none.

/** The rule looks back this many answers, as many as the paper asks in a topic. */
export const RULE_MEMORY = 6;

/** One step up after a right answer and one down after a wrong one, unless the answer says little. */
export function ruleDifficulty(turns: readonly Turn[]): number {
  const { difficulty, score, deviation } = turns[turns.length - 1];
  const right = score >= 0.5;
  const laboured = right && deviation > 0.5;
  const rushed = !right && deviation < -0.5;
  const run = meanScore(turns.slice(-RULE_MEMORY));
  const outOfCharacter = right ? run < 0.3 : run > 0.7;
  if (laboured || rushed || outOfCharacter) return difficulty;
  return clamp(difficulty + (right ? 1 : -1), EASIEST, HARDEST);
}

/** The recommended number of items: one fewer for a student at either end, one more for one not yet placed. */
export function ruleGoesOn({ testedness, asked, recommended, lowest, highest }: TopicState): boolean {
  const [strong, weak] = [testedness > 0.7, testedness < 0.3];
  if (asked === recommended - 1) return !((strong && highest === HARDEST) || (weak && lowest === EASIEST));
  if (asked === recommended) {
    return lowest === highest || (strong && highest < HARDEST) || (weak && lowest > EASIEST);
  }
  return asked < recommended;
}
