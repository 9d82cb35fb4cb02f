import type { Agreement, LevelAgreement } from "./agreement.ts";

export interface LevelSummary extends LevelAgreement {
  readonly level: number;
  readonly name: string;
  /** The words most often responsible for this level. */
  readonly words: readonly string[];
}

export interface DoubtfulLabel {
  readonly id: string;
  readonly text: string;
  readonly labelled: number;
  readonly predicted: number;
  readonly confidence: number;
}

/**
 * How the pool's own questions read, each to a model fitted without it and its near-duplicates. Of a large pool,
 * one fold is read, and of that at most 5,000 questions.
 */
export interface BloomChecks extends Agreement {
  readonly questions: number;
  /** Questions that nearly repeat an earlier one. */
  readonly nearDuplicates: number;
  readonly levels: readonly LevelSummary[];
  /** Counts of questions: a row per labelled level, a column per predicted level. */
  readonly confusion: readonly (readonly number[])[];
  /** Up to 20 questions that most clearly read as another level than their label. */
  readonly doubtful: readonly DoubtfulLabel[];
}
