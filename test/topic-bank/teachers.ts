import Papa from "papaparse";
import { chooseDifficulties, decideTopics } from "../../shared/kinds/topic-bank/predict.ts";
import { ruleDifficulty, ruleGoesOn } from "../../shared/kinds/topic-bank/rule.ts";
import { choiceRows, situationsOf } from "../../shared/kinds/topic-bank/situations.ts";
import { meanScore } from "../../shared/kinds/topic-bank/trajectory.ts";
import { randomIndex, seededRandom } from "../../shared/numerics/random.ts";
import { clamp, mean } from "../../shared/numerics/statistics.ts";
import { exampleTables, fitBank, prepareBank } from "./models.ts";

const step = (up, down) => (turns) => turns.at(-1).difficulty + (turns.at(-1).score ? up : down);

/** Simulated teachers: the next difficulty after some answers, and whether a topic goes on. */
export const HABITS = {
  "Up two, down one; always four items": [step(2, -1), ({ asked }) => asked < 4],
  "Up after two right in a row; longer with the weak": [
    (turns) =>
      step(turns.at(-2)?.score && turns.at(-2).difficulty === turns.at(-1).difficulty ? 1 : 0, -1)(turns),
    ({ asked, testedness }) => asked < (testedness < 0.5 ? 7 : 4),
  ],
  "By the mean score; until three difficulties": [
    (turns) => Math.round(1 + 4 * meanScore(turns)),
    ({ asked, lowest, highest }) => asked < 3 || (asked < 6 && highest - lowest < 2),
  ],
  "One step, whatever the time; always five items": [step(1, -1), ({ asked }) => asked < 5],
  "The rule itself": [ruleDifficulty, ruleGoesOn],
};

/** What a teacher chooses in the posed situations. A share `whims` of the difficulties is one step off. */
export function sitting([next, goesOn], seed, count, whims = 0) {
  const setting = { seed, recommended: 5, isTimed: true, relatedness: 1 };
  const random = seededRandom("whims", seed);
  const choices = [];
  while (choices.length < count) {
    const { turns, state, canFinish, canGoOn } = situationsOf(setting, choices).at(-1);
    const whim = random() < whims ? 2 * randomIndex(random, 2) - 1 : 0;
    choices.push(
      canFinish && !(canGoOn && goesOn(state)) ? "finish" : clamp(clamp(next(turns), 1, 5) + whim, 1, 5),
    );
  }
  return { setting, choices };
}

export function taughtTables({ setting, choices }) {
  const files = Object.entries(choiceRows(setting, choices)).map(([table, rows]) => [
    table,
    { name: `${table}.csv`, bytes: Buffer.from(Papa.unparse(rows)) },
  ]);
  return { ...exampleTables(), ...Object.fromEntries(files) };
}

/** How often the networks and the rule repeat a teacher's habit in new situations, after so many choices. */
export async function imitation(habit, seed, count, whims = 0, method = "feed-forward") {
  const { data } = await prepareBank(taughtTables(sitting(habit, seed, count, whims)));
  const { card, sessions } = await fitBank(data, method);
  const { setting, choices } = sitting(habit, seed + 1000, 300);
  const made = situationsOf(setting, choices)
    .slice(0, -1)
    .map((situation, at) => ({ ...situation, choice: choices[at] }));
  const [steps, ends] = [
    made.filter(({ choice }) => choice !== "finish"),
    made.filter(({ canFinish }) => canFinish),
  ];
  const stepShare = (chosen) => mean(steps.map(({ choice }, at) => Number(choice === chosen[at])));
  const endShare = (goOn) => mean(ends.map(({ choice }, at) => Number((choice !== "finish") === goOn[at])));
  return {
    difficulty: stepShare(
      await chooseDifficulties(
        sessions.difficulty,
        card.reading,
        steps.map(({ turns }) => turns),
      ),
    ),
    ruleDifficulty: stepShare(steps.map(({ turns }) => ruleDifficulty(turns))),
    topic: endShare(
      await decideTopics(
        sessions.topic,
        ends.map(({ state }) => state),
      ),
    ),
    ruleTopic: endShare(ends.map(({ state }) => ruleGoesOn(state))),
  };
}
