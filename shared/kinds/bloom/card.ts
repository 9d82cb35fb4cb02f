import type { LevelCount } from "./levels.ts";

/** `stems` are those of Mead and Zhou; `rich` adds pairs, characters, the opening and the prior's cues. */
export type Analysis = "none" | "stems" | "rich";

export interface Vocabulary {
  readonly analysis: Analysis;
  /** The graph knows `terms[i]` as i + 1, and 0 as padding. terms.ts says how they are formed. */
  readonly terms: readonly string[];
}

/** What pool-weight.ts needs to weigh the pool against the prior on a file. */
export interface PoolReach {
  /** The share of a held-out question's word pairs that the pool knows. */
  readonly knownPairs: number;
  /** The pool's weight on an unfamiliar file. It is above 0 where its labels follow other conventions than the prior's. */
  readonly minWeight: number;
}

/**
 * The graph takes `terms` and `values` (questions × slots) and `prior` (questions × levels, log probabilities).
 * It gives `probabilities` (questions × levels) and `evidence` (questions × slots × levels, log odds).
 */
export interface BloomCard {
  readonly levelCount: LevelCount;
  readonly blueprint?: string;
  readonly vocabulary: Vocabulary;
  /** The graph's factor on `prior`, by which its words share in an explanation. */
  readonly priorWeight: number;
  /** Without it, the graph alone decides on any file. */
  readonly reach?: PoolReach;
}
