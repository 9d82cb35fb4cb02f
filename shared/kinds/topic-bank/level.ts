import { RIGHT, UNANSWERED } from "../../contracts/responses.ts";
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

/** A level depends only on how many answers fall in each cell: wrong, then right, at each difficulty. */
const CELL_COUNT = 2 * DIFFICULTY_COUNT;
const LOG_CHANCES = range(CELL_COUNT).map((cell) =>
  Float64Array.from(GRID, (level) => {
    const chance = chanceOfRight(level, EASIEST + (cell >> 1));
    return Math.log(cell & 1 ? chance : 1 - chance);
  }),
);

/**
 * The posterior mean and standard deviation of θ, with P(right) = sigmoid(θ − difficulty) and
 * θ ~ N(3, 1.5²). The prior keeps all-right and all-wrong students finite. The paper gives no scoring
 * rule, so this one is ours.
 */
function estimateLevel(cells: Int32Array): Level {
  const weights = LOG_PRIOR.slice();
  let evidence = 0;
  let right = 0;
  cells.forEach((count, cell) => {
    if (count === 0) return;
    evidence += count;
    if (cell & 1) right += count;
    for (let node = 0; node < weights.length; node++) weights[node] += count * LOG_CHANCES[cell][node];
  });
  if (evidence === 0) return { level: null, estimate: null, standardError: null, evidence, right };
  softmaxInPlace(weights);
  const centre = GRID.reduce((total, level, node) => total + weights[node] * level, 0);
  const variance = GRID.reduce((total, level, node) => total + weights[node] * (level - centre) ** 2, 0);
  const estimate = round(centre, 2);
  const level = clamp(Math.round(estimate), EASIEST, HARDEST);
  return { level, estimate, standardError: round(Math.sqrt(variance), 2), evidence, right };
}

/** From one mark per item of the bank. A topic's level rests on that topic's answers alone. */
export function studentLevels({ items, topics }: Bank, id: string, answers: Int8Array): StudentLevels {
  const cells = new Int32Array((topics.length + 1) * CELL_COUNT);
  items.forEach(({ topic, difficulty }, item) => {
    if (answers[item] === UNANSWERED) return;
    const cell = 2 * (difficulty - EASIEST) + Number(answers[item] === RIGHT);
    cells[topic * CELL_COUNT + cell]++;
    cells[topics.length * CELL_COUNT + cell]++;
  });
  const levelOf = (row: number): Level =>
    estimateLevel(cells.subarray(row * CELL_COUNT, (row + 1) * CELL_COUNT));
  return {
    id,
    topics: topics.map((topic, row) => ({ topic, ...levelOf(row) })),
    overall: levelOf(topics.length),
  };
}
