import type { Bank } from "./bank.ts";
import type { AdaptiveSettings } from "./settings.ts";

export const ADAPTIVE_METHODS = ["feed-forward", "lstm"] as const;
export type AdaptiveMethod = (typeof ADAPTIVE_METHODS)[number];

/** How a topic's answers are put to the difficulty network. */
export interface DifficultyReading {
  readonly method: AdaptiveMethod;
  /** It reads at most this many of the last answers: no more than it has seen in training. */
  readonly memory: number;
}

/** With `difficulty.onnx` and `topic.onnx`, all that is needed to give a test. */
export interface AdaptiveCard {
  readonly bank: Bank;
  readonly reading: DifficultyReading;
  /** The number of items per topic that the topic network is told is recommended. */
  readonly recommended: number;
  readonly inputs: Readonly<Record<string, string>>;
  readonly outputs: Readonly<Record<string, string>>;
  readonly settings: AdaptiveSettings;
}
