import { sigmoid } from "../../../numerics/probability.ts";
import { mean } from "../../../numerics/statistics.ts";
import type { QMatrix } from "../data/qmatrix.ts";

/** How common each profile is. */
export type Population =
  | {
      readonly form: "listed";
      /** One share per profile of the model's `profileSpace`. */
      readonly shares: readonly number[];
    }
  | {
      /**
       * P(skill k mastered | θ) = sigmoid(intercept_k + loading_k · θ), with θ standard normal. Profiles
       * that the prerequisites forbid are then ruled out.
       */
      readonly form: "ability";
      readonly intercepts: readonly number[];
      readonly loadings: readonly number[];
    };

/**
 * How answers arise from skills, as plain JSON. Every method yields one, fitted or used for augmenting,
 * and the checks and adaptive tests rest on it. The population is listed whenever the skills allow.
 */
export interface ResponseModel extends QMatrix {
  /** Per item, the chance of a right answer for each of its 2^K_j patterns, strictly inside (0, 1). */
  readonly chances: readonly (readonly number[])[];
  readonly population: Population;
}

/** The mean chance on a skill's items, with none of each item's skills and with all of them. */
export function scoreEnds(
  { itemSkills, chances }: Omit<ResponseModel, "population">,
  skill: number,
): [number, number] {
  const tables = chances.filter((_, item) => itemSkills[item].includes(skill));
  return [mean(tables.map((table) => table[0])), mean(tables.map((table) => table[table.length - 1]))];
}

const MIN_CHANCE = 1e-4;

/** From an item's easiness and gap in logits: its guess for `side` −1, and one minus its slip for +1. */
export function endChance(easiness: number, logGap: number, side: number): number {
  return MIN_CHANCE + (1 - 2 * MIN_CHANCE) * sigmoid(easiness + (side * Math.exp(logGap)) / 2);
}
