import { type MarkedAnswer, shareOf } from "../../adaptive-testing/answers.ts";
import { remembered } from "../../contracts/remembered.ts";
import { RIGHT } from "../../contracts/responses.ts";
import { sigmoid, softmaxInPlace } from "../../numerics/probability.ts";
import { clamp, range, round } from "../../numerics/statistics.ts";
import { type Bank, DIFFICULTY_COUNT, EASIEST, HARDEST, MIDDLE } from "./bank.ts";
import type { Level, StudentLevels } from "./schemas.ts";

const PRIOR_SPREAD = 1.5;
const GRID = range(49).map((node) => MIDDLE + (node - 24) * 0.2);
const LOG_PRIOR = Float64Array.from(GRID, (level) => -(((level - MIDDLE) / PRIOR_SPREAD) ** 2) / 2);

/** The Rasch model on the scale of the difficulties: even odds at one's own level. */
export function chanceOfRight(level: number, difficulty: number): number {
  return sigmoid(level - difficulty);
}

/** A level depends only on how much credit falls in each cell: lost, then earned, at each difficulty. */
const CELL_COUNT = 2 * DIFFICULTY_COUNT;
const LOG_CHANCES = range(CELL_COUNT).map((cell) =>
  Float64Array.from(GRID, (level) => {
    const chance = chanceOfRight(level, EASIEST + (cell >> 1));
    return Math.log(cell & 1 ? chance : 1 - chance);
  }),
);

/** A bank is called too hard or too easy only after this many answers, of which this share went one way. */
const [MIN_BEYOND_ANSWERS, ONE_SIDED] = [3, 0.8];

interface Tally {
  readonly cells: Float64Array;
  evidence: number;
  right: number;
  credit: number;
}

/** The easiest and the hardest difficulty of each topic's items, and last of all items. */
const difficultyRanges = remembered(({ items, topics }: Bank): [number, number][] => {
  const ends = range(topics.length + 1).map((): [number, number] => [HARDEST, EASIEST]);
  for (const { topic, difficulty } of items) {
    for (const at of [topic, topics.length]) {
      ends[at] = [Math.min(ends[at][0], difficulty), Math.max(ends[at][1], difficulty)];
    }
  }
  return ends;
});

/**
 * The posterior mean and standard deviation of θ, with P(right) = sigmoid(θ − difficulty) and
 * θ ~ N(3, 1.5²). The prior keeps all-right and all-wrong students finite, and partial credit is that share of a
 * right answer. The paper gives no scoring rule, so this one is ours.
 */
function posterior({ cells }: Tally): { centre: number; spread: number } {
  const weights = LOG_PRIOR.slice();
  cells.forEach((count, cell) => {
    if (count === 0) return;
    for (let node = 0; node < weights.length; node++) weights[node] += count * LOG_CHANCES[cell][node];
  });
  softmaxInPlace(weights);
  const centre = GRID.reduce((total, level, node) => total + weights[node] * level, 0);
  const variance = GRID.reduce((total, level, node) => total + weights[node] * (level - centre) ** 2, 0);
  return { centre, spread: Math.sqrt(variance) };
}

function levelOf(tally: Tally, [easiest, hardest]: readonly number[], within?: readonly number[]): Level {
  const { evidence, right, credit } = tally;
  if (evidence === 0) return { level: null, estimate: null, standardError: null, evidence, right };
  const { centre, spread } = posterior(tally);
  const estimate = round(within ? clamp(centre, Math.min(...within), Math.max(...within)) : centre, 2);
  const level = clamp(Math.round(estimate), EASIEST, HARDEST);
  const isOneSided = (part: number): boolean =>
    evidence >= MIN_BEYOND_ANSWERS && part >= ONE_SIDED * evidence;
  const isAbove = level >= hardest && centre > hardest && isOneSided(credit);
  const isBelow = level <= easiest && centre < easiest && isOneSided(evidence - credit);
  const bank = isAbove ? "too easy" : isBelow ? "too hard" : undefined;
  return { level, estimate, standardError: round(spread, 2), evidence, right, ...(bank && { bank }) };
}

/**
 * A topic's level rests on that topic's answers alone. All answers together are drawn less toward the prior than
 * any topic's, so the overall estimate is held within the topics'.
 */
export function studentLevels(bank: Bank, id: string, answers: readonly MarkedAnswer[]): StudentLevels {
  const ends = difficultyRanges(bank);
  const tallies = ends.map(
    (): Tally => ({ cells: new Float64Array(CELL_COUNT), evidence: 0, right: 0, credit: 0 }),
  );
  const all = bank.topics.length;
  for (const answer of answers) {
    const share = shareOf(answer);
    if (share === null) continue;
    const { topic, difficulty } = bank.items[answer.item];
    for (const tally of [tallies[topic], tallies[all]]) {
      tally.cells[2 * (difficulty - EASIEST)] += 1 - share;
      tally.cells[2 * (difficulty - EASIEST) + 1] += share;
      tally.evidence++;
      tally.right += Number(answer.mark === RIGHT);
      tally.credit += share;
    }
  }
  const topics = bank.topics.map((topic, at) => ({ topic, ...levelOf(tallies[at], ends[at]) }));
  const estimates = topics.flatMap(({ estimate }) => estimate ?? []);
  return { id, topics, overall: levelOf(tallies[all], ends[all], estimates) };
}

/** Where the bank could not measure a student, in words. Empty if nowhere. */
export function outOfRangeNote({ topics, overall }: StudentLevels): string {
  if (overall.bank) return `The bank is ${overall.bank} for this student.`;
  return ["too easy", "too hard"]
    .flatMap((verdict) => {
      const names = topics.filter(({ bank }) => bank === verdict).map(({ topic }) => topic);
      return names.length === 0 ? [] : `The bank is ${verdict} in ${names.join(", ")}.`;
    })
    .join(" ");
}
