import { sigmoid, softmaxInPlace } from "../../../numerics/probability.ts";
import { range, sum } from "../../../numerics/statistics.ts";
import type { ProfileSpace } from "./profiles.ts";
import type { Population } from "./response-model.ts";

/** Evenly spaced values of the standard normal ability θ, and their probabilities. */
export const ABILITIES: readonly number[] = range(21).map((node) => (node - 10) * 0.32);
export const ABILITY_WEIGHTS: readonly number[] = normalWeights(ABILITIES);

function normalWeights(values: readonly number[]): number[] {
  const weights = values.map((value) => -(value ** 2) / 2);
  softmaxInPlace(weights);
  return weights;
}

/** Lists an ability population: share(α) = Σ_θ w(θ) Π_k P(α_k | θ) (de la Torre & Douglas 2004). */
export function abilityShares(intercepts: ArrayLike<number>, loadings: ArrayLike<number>): Float64Array {
  const shares = new Float64Array(2 ** intercepts.length);
  const given = new Float64Array(shares.length);
  ABILITIES.forEach((ability, node) => {
    given[0] = ABILITY_WEIGHTS[node];
    for (let skill = 0; skill < intercepts.length; skill++) {
      const chance = sigmoid(intercepts[skill] + loadings[skill] * ability);
      const bit = 1 << skill;
      for (let profile = 0; profile < bit; profile++) {
        given[profile | bit] = given[profile] * chance;
        given[profile] *= 1 - chance;
      }
    }
    for (let profile = 0; profile < shares.length; profile++) shares[profile] += given[profile];
  });
  return shares;
}

/**
 * The same where prerequisites allow only some profiles. Each number of skills mastered keeps its share,
 * which its allowed profiles divide equally. Ruling the others out would leave few students half way.
 */
export function stagedShares(
  { intercepts, loadings }: Extract<Population, { form: "ability" }>,
  { size, bits, skillCount }: ProfileSpace,
): number[] {
  const byScore = new Float64Array(skillCount + 1);
  ABILITIES.forEach((ability, node) => {
    let given = [ABILITY_WEIGHTS[node]];
    intercepts.forEach((intercept, skill) => {
      const chance = sigmoid(intercept + loadings[skill] * ability);
      given = [...given, 0].map((share, score, all) => share * (1 - chance) + (all[score - 1] ?? 0) * chance);
    });
    for (const [score, share] of given.entries()) byScore[score] += share;
  });
  const scores = range(size).map((profile) =>
    sum(bits.subarray(profile * skillCount, (profile + 1) * skillCount)),
  );
  const counts = new Int32Array(skillCount + 1);
  for (const score of scores) counts[score]++;
  return scores.map((score) => byScore[score] / counts[score]);
}

/** sigmoid(1.702 x) is within 0.01 of the normal distribution function. */
const LOGISTIC_SCALE = 1.702;

/**
 * The population whose skills are cuts on normal traits with this correlation between any two. A skill's
 * threshold is about the logit of its share of masters.
 */
export function abilityPopulation(
  thresholds: readonly number[],
  correlation: number,
): Extract<Population, { form: "ability" }> {
  const scale = 1 / Math.sqrt(1 - correlation);
  const loading = LOGISTIC_SCALE * Math.sqrt(correlation) * scale;
  return {
    form: "ability",
    intercepts: thresholds.map((threshold) => threshold * scale),
    loadings: thresholds.map(() => loading),
  };
}
