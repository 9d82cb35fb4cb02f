import type { ItemOption } from "../../contracts/steps.ts";

export const EASIEST = 1;
export const MIDDLE = 3;
export const HARDEST = 5;
export const DIFFICULTY_COUNT = HARDEST - EASIEST + 1;

export interface BankItem {
  readonly name: string;
  /** An index into the bank's topics. */
  readonly topic: number;
  readonly difficulty: number;
  /** The normal time to answer. */
  readonly seconds?: number;
  readonly text?: string;
  readonly options?: readonly ItemOption[];
  readonly key?: string;
  /** Full marks, for a table that gives points. */
  readonly points?: number;
}

export interface Relation {
  readonly topic: number;
  readonly relatedness: number;
}

export interface Bank {
  readonly items: readonly BankItem[];
  readonly topics: readonly string[];
  /** Per topic, the other topics with a relatedness above 0. A topic's relatedness to itself is 1. */
  readonly related: readonly (readonly Relation[])[];
}
