import { randomNormal } from "d3-random";
import { continueTest } from "../../shared/adaptive-testing/replay.ts";
import { topicExaminer } from "../../shared/kinds/topic-bank/examiner.ts";
import { studentLevels } from "../../shared/kinds/topic-bank/level.ts";
import { sigmoid } from "../../shared/numerics/probability.ts";
import { seededRandom, shuffle } from "../../shared/numerics/random.ts";
import { clamp, mean, range } from "../../shared/numerics/statistics.ts";

const LENGTH = 12;

/** `slope` is the logits per step of difficulty, which the scoring takes to be 1. */
export const BANKS = [
  { name: "As the scoring assumes", topics: 4, slope: 1, guess: 0, centre: 3 },
  { name: "Difficulties far apart", topics: 4, slope: 1.7, guess: 0, centre: 3 },
  { name: "Difficulties close together", topics: 3, slope: 0.5, guess: 0, centre: 3 },
  { name: "Multiple choice, a weak class", topics: 3, slope: 1, guess: 0.25, centre: 2 },
  { name: "Two topics, a strong class", topics: 2, slope: 1, guess: 0, centre: 4 },
  { name: "One topic", topics: 1, slope: 1, guess: 0, centre: 3 },
];

/** 20 items a topic, whose stated difficulty is off by 0.4, and students whose topics correlate 0.67. */
export function drawClass({ topics, slope, guess, centre }, seed, count) {
  const random = seededRandom("levels", seed);
  const normal = randomNormal.source(random)();
  const items = range(20 * topics).map((item) => ({
    name: `I${item}`,
    topic: Math.floor(item / 20),
    difficulty: 1 + (item % 5),
  }));
  const hardness = items.map(({ difficulty }) => difficulty + 0.4 * normal());
  const students = range(count).map(() => {
    const common = centre + normal();
    const abilities = range(topics).map(() => common + 0.7 * normal());
    const record = items.map(({ topic }, item) => ({
      item,
      mark: random() < guess + (1 - guess) * sigmoid(slope * (abilities[topic] - hardness[item])) ? 1 : -1,
    }));
    // A level is where the chance is even, guesses included.
    const lift = -Math.log(1 - 2 * guess) / slope;
    return { record, levels: abilities.map((ability) => clamp(Math.round(ability + lift), 1, 5)) };
  });
  return {
    bank: { items, topics: range(topics).map(String), related: range(topics).map(() => []) },
    students,
  };
}

export const levelsOf = (bank, answers) => studentLevels(bank, "", answers).topics.map(({ level }) => level);

/** The shares of topic levels that are right after 12 items, in adaptive and in random order. */
export async function levelsRight(model, students, seed) {
  const random = seededRandom("order", seed);
  const examine = topicExaminer(model);
  const shares = [[], []];
  for (const { record, levels } of students) {
    const tests = [
      await continueTest(examine, record, [], random, LENGTH),
      shuffle(random, [...record]).slice(0, LENGTH),
    ];
    tests.forEach((asked, order) => {
      shares[order].push(
        mean(levelsOf(model.card.bank, asked).map((level, topic) => Number(level === levels[topic]))),
      );
    });
  }
  return shares.map(mean);
}
