import { argmax } from "../../../numerics/statistics.ts";
import { profilePosterior } from "../model/posterior.ts";
import { profileSpace } from "../model/profiles.ts";
import type { ResponseModel } from "../model/response-model.ts";
import { propagatedBelief } from "./propagation.ts";

/** What a student's answers so far say of their profile. */
export interface Belief {
  /** The probability of the most likely profile. */
  readonly confidence: number;
  /** Writes the probability of each pattern of these skills into the start of `shares`. */
  patternShares(skills: readonly number[], shares: Float64Array): void;
}

/** Reads one mark per item. */
export type BeliefReader = (answers: Int8Array) => Belief;

/** Exact where profiles are listed, and approximate past that. Give it a model from `shareSkillSets`. */
export function beliefReader(model: ResponseModel): BeliefReader {
  const { population } = model;
  if (population.form === "ability") return propagatedBelief(model, population);
  return model.prerequisites ? orderedBelief(model) : listedBelief(model);
}

/** The exact belief, where prerequisites leave few enough profiles to list. */
function orderedBelief(model: ResponseModel): BeliefReader {
  const posteriorOf = profilePosterior(model);
  const { patternsOf } = profileSpace(model);
  return (answers) => {
    const { probabilities } = posteriorOf(answers);
    return {
      confidence: probabilities[argmax(probabilities)],
      patternShares(skills, shares) {
        const patterns = patternsOf(skills);
        shares.fill(0, 0, 2 ** skills.length);
        for (let profile = 0; profile < patterns.length; profile++)
          shares[patterns[profile]] += probabilities[profile];
      },
    };
  };
}

/**
 * The exact belief, where all 2^K profiles are listed. Summing the posterior afresh for every item would cost
 * 2^K each. Instead it is summed once into P(all of S are mastered) for every set S, and an item's
 * 2^K_j patterns follow from its own subsets by inclusion and exclusion.
 */
function listedBelief(model: ResponseModel): BeliefReader {
  const posteriorOf = profilePosterior(model);
  const subsets = new Int32Array(2 ** model.skillCount);
  return (answers) => {
    const { probabilities: allMastered } = posteriorOf(answers);
    const confidence = allMastered[argmax(allMastered)];
    addSupersets(allMastered, allMastered.length, 1);
    return {
      confidence,
      patternShares(skills, shares) {
        shares[0] = allMastered[0];
        for (let i = 0, bit = 1; i < skills.length; i++, bit *= 2) {
          for (let pattern = 0; pattern < bit; pattern++) {
            subsets[pattern + bit] = subsets[pattern] | (1 << skills[i]);
            shares[pattern + bit] = allMastered[subsets[pattern + bit]];
          }
        }
        addSupersets(shares, 1 << skills.length, -1);
      },
    };
  };
}

/** With sign 1, each set's value becomes the sum over its supersets. Sign −1 undoes that. */
function addSupersets(values: Float64Array, length: number, sign: 1 | -1): void {
  for (let bit = 1; bit < length; bit *= 2) {
    for (let set = bit; set < length; set = (set + 1) | bit) values[set - bit] += sign * values[set];
  }
}
