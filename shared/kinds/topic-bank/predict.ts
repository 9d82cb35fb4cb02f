import type { Session, Tensor } from "../../contracts/model.ts";
import { argmax } from "../../numerics/statistics.ts";
import { DIFFICULTY_COUNT, EASIEST } from "./bank.ts";
import type { DifficultyReading } from "./card.ts";
import {
  packRows,
  SUMMARY_FEATURES,
  summaryFeatures,
  TOPIC_FEATURES,
  TURN_FEATURES,
  topicFeatures,
  turnFeatures,
} from "./features.ts";
import type { TopicState, Turn } from "./trajectory.ts";

function tensorOf(rows: number[][], ...rowShape: number[]): Tensor {
  const width = rowShape.reduce((product, size) => product * size);
  return { data: packRows(rows, width), shape: [rows.length, ...rowShape] };
}

/** The next difficulty after each history of at least one answer. */
export async function chooseDifficulties(
  session: Session,
  { method, memory }: DifficultyReading,
  histories: readonly (readonly Turn[])[],
): Promise<number[]> {
  const recent = histories.map((turns) => turns.slice(-memory));
  const { chances } = await session.run({
    answers:
      method === "lstm"
        ? tensorOf(
            recent.map((turns) => turnFeatures(turns).flat()),
            memory,
            TURN_FEATURES.length,
          )
        : tensorOf(recent.map(summaryFeatures), SUMMARY_FEATURES.length),
  });
  return recent.map((turns, row) => {
    const start = DIFFICULTY_COUNT * (method === "lstm" ? row * memory + turns.length - 1 : row);
    return EASIEST + argmax(chances.data.subarray(start, start + DIFFICULTY_COUNT));
  });
}

/** Whether to go on with each topic. */
export async function decideTopics(session: Session, states: readonly TopicState[]): Promise<boolean[]> {
  if (states.length === 0) return [];
  const { goOn } = await session.run({ topic: tensorOf(states.map(topicFeatures), TOPIC_FEATURES.length) });
  return Array.from(goOn.data, (chance) => chance >= 0.5);
}
