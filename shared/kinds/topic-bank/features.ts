import { mean } from "../../numerics/statistics.ts";
import { meanScore, type TopicState, type Turn } from "./trajectory.ts";

// The networks' inputs, as Chumakova et al. (2023) list them. The graphs scale them themselves.

export const SUMMARY_FEATURES = [
  "mean score",
  "mean difficulty",
  "number asked",
  "mean time deviation",
  "last score",
  "last difficulty",
  "last time deviation",
];
export const TURN_FEATURES = ["number", "score", "difficulty", "time deviation"];
export const TOPIC_FEATURES = [
  "testedness",
  "number asked",
  "number recommended",
  "lowest difficulty",
  "highest difficulty",
];

export function summaryFeatures(turns: readonly Turn[]): number[] {
  const last = turns[turns.length - 1];
  return [
    meanScore(turns),
    mean(turns.map(({ difficulty }) => difficulty)),
    turns.length,
    mean(turns.map(({ deviation }) => deviation)),
    last.score,
    last.difficulty,
    last.deviation,
  ];
}

/** One row per turn. */
export function turnFeatures(turns: readonly Turn[]): number[][] {
  return turns.map(({ score, difficulty, deviation }, position) => [
    position + 1,
    score,
    difficulty,
    deviation,
  ]);
}

export function topicFeatures({ testedness, asked, recommended, lowest, highest }: TopicState): number[] {
  return [testedness, asked, recommended, lowest, highest];
}

/** Lays rows end to end, each filled up to `width` with zeros. */
export function packRows(rows: readonly (readonly number[])[], width: number): Float32Array {
  const packed = new Float32Array(rows.length * width);
  rows.forEach((row, position) => {
    packed.set(row, position * width);
  });
  return packed;
}
