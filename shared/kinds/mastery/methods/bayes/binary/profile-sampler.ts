import type { Random } from "../../../../../numerics/random.ts";
import type { RaterState } from "../../../model/rater.ts";
import type { Item } from "./item.ts";
import type { PopulationState } from "./population.ts";

export interface Conditions {
  readonly items: readonly Item[];
  readonly population: PopulationState;
  readonly rater: RaterState;
}

/**
 * Redraws every student's profile in place (students × skills of 0 and 1). For labelled students it adds each
 * skill's conditional probability of mastery to `masterySums`, of the same shape, if that is given.
 */
export type ProfileSampler = (
  random: Random,
  conditions: Conditions,
  profiles: Uint8Array,
  masterySums?: Float32Array,
) => void;
