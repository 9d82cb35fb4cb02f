import { RIGHT, UNANSWERED } from "../../../contracts/responses.ts";
import { softmaxInPlace } from "../../../numerics/probability.ts";
import { type ProfileSpace, profileSpace } from "./profiles.ts";
import type { ResponseModel } from "./response-model.ts";

export interface ProfilePosterior {
  /** One probability per listed profile. */
  readonly probabilities: Float64Array;
  /** Of the student's answers, over all profiles. */
  readonly logLikelihood: number;
}

/**
 * Bayes' rule over a listed population: P(α | x) ∝ π_α · Π_j P_j(α)^x_j · (1 − P_j(α))^(1 − x_j), over
 * the answered items. The function returned reads one student's marks, one per item from `offset` on.
 */
export function profilePosterior(
  model: ResponseModel,
): (answers: ArrayLike<number>, offset?: number) => ProfilePosterior {
  if (model.population.form !== "listed") throw new Error("A posterior over profiles needs them listed");
  const logShares = Float64Array.from(model.population.shares, Math.log);
  const patterns = model.itemSkills.map(profileSpace(model).patternsOf);
  const logRight = model.chances.map((chances) => Float64Array.from(chances, Math.log));
  const logWrong = model.chances.map((chances) => Float64Array.from(chances, (p) => Math.log1p(-p)));
  return (answers, offset = 0) => {
    const probabilities = logShares.slice();
    patterns.forEach((patternOf, item) => {
      const mark = answers[offset + item];
      if (mark === UNANSWERED) return;
      const terms = mark === RIGHT ? logRight[item] : logWrong[item];
      for (let profile = 0; profile < patternOf.length; profile++) {
        probabilities[profile] += terms[patternOf[profile]];
      }
    });
    return { logLikelihood: softmaxInPlace(probabilities), probabilities };
  };
}

/** Each skill's probability of mastery, given a posterior or a population's shares. */
export function skillMastery(probabilities: ArrayLike<number>, { skillCount, bits }: ProfileSpace): number[] {
  const mastery = new Array<number>(skillCount).fill(0);
  for (let profile = 0; profile < probabilities.length; profile++) {
    for (let skill = 0; skill < skillCount; skill++) {
      mastery[skill] += bits[profile * skillCount + skill] * probabilities[profile];
    }
  }
  return mastery;
}
