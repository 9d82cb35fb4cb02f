import { RIGHT, UNANSWERED } from "../../../contracts/marks.ts";
import { softmaxInPlace } from "../../../numerics/probability.ts";
import type { QMatrix } from "../data/qmatrix.ts";
import { patternOfProfile } from "./profiles.ts";
import type { ResponseModel } from "./response-model.ts";

export interface ProfilePosterior {
  /** One probability per profile, 2^K in all. */
  readonly probabilities: Float64Array;
  /** Of the student's answers, over all profiles. */
  readonly logLikelihood: number;
}

/** Per item, its pattern under each listed profile. Items with the same skills share one list. */
export function itemPatterns({ itemSkills, skillCount }: QMatrix): Uint16Array[] {
  const bySkills = new Map<string, Uint16Array>();
  return itemSkills.map((skills) => {
    const key = skills.join();
    const patterns =
      bySkills.get(key) ??
      Uint16Array.from({ length: 2 ** skillCount }, (_, profile) => patternOfProfile(skills, profile));
    bySkills.set(key, patterns);
    return patterns;
  });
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
  const patterns = itemPatterns(model);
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
export function skillMastery(probabilities: ArrayLike<number>, skillCount: number): number[] {
  const mastery = new Array<number>(skillCount).fill(0);
  for (let profile = 0; profile < probabilities.length; profile++) {
    for (let skill = 0; skill < skillCount; skill++) {
      if ((profile >> skill) & 1) mastery[skill] += probabilities[profile];
    }
  }
  return mastery;
}
