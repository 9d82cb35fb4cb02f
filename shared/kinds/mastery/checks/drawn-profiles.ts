import { RIGHT, UNANSWERED } from "../../../contracts/responses.ts";
import { sigmoid } from "../../../numerics/probability.ts";
import { type Random, weightedIndex } from "../../../numerics/random.ts";
import type { BinaryExam } from "../data/exam.ts";
import { directPrerequisites, itemsBySkill } from "../data/qmatrix.ts";
import { ABILITIES, ABILITY_WEIGHTS } from "../model/ability.ts";
import type { Diagnoses } from "../model/diagnosis.ts";
import { patternOfRow } from "../model/profiles.ts";
import type { Population, ResponseModel } from "../model/response-model.ts";

/** The chain starts at the student's diagnosed profile, so it needs little time to settle. */
const SWEEPS_DISCARDED = 3;

/**
 * Draws from a student's posterior where profiles cannot be listed, by Gibbs sampling: the common ability,
 * then each skill given the rest. The function returned fills draws × skills with 0 and 1.
 */
export function profileDrawer(
  { skillCount, itemSkills, chances, prerequisites }: ResponseModel,
  { intercepts, loadings }: Extract<Population, { form: "ability" }>,
  { answers }: BinaryExam,
  diagnoses: Diagnoses,
  random: Random,
): (student: number, draws: Uint8Array) => void {
  const priors = ABILITIES.map((ability) =>
    intercepts.map((base, k) => sigmoid(base + loadings[k] * ability)),
  );
  const itemsOf = itemsBySkill({ skillCount, itemSkills });
  const pairs = directPrerequisites(prerequisites);
  const isHeld = (k: number, profile: Uint8Array): boolean =>
    pairs.some(
      ({ skill, requires }) => (k === skill && !profile[requires]) || (k === requires && profile[skill]),
    );
  const weights = new Float64Array(ABILITIES.length);
  const sweep = (student: number, profile: Uint8Array): void => {
    priors.forEach((prior, node) => {
      weights[node] = ABILITY_WEIGHTS[node];
      for (let k = 0; k < skillCount; k++) weights[node] *= profile[k] ? prior[k] : 1 - prior[k];
    });
    const prior = priors[weightedIndex(random, weights)];
    for (let skill = 0; skill < skillCount; skill++) {
      if (isHeld(skill, profile)) continue;
      let logOdds = Math.log(prior[skill] / (1 - prior[skill]));
      for (const item of itemsOf[skill]) {
        const mark = answers[student * itemSkills.length + item];
        if (mark === UNANSWERED) continue;
        const bit = 1 << itemSkills[item].indexOf(skill);
        const pattern = patternOfRow(itemSkills[item], profile);
        const having = chances[item][pattern | bit];
        const lacking = chances[item][pattern & ~bit];
        logOdds += Math.log(mark === RIGHT ? having / lacking : (1 - having) / (1 - lacking));
      }
      profile[skill] = random() < sigmoid(logOdds) ? 1 : 0;
    }
  };
  return (student, draws) => {
    const profile = diagnoses.profile.slice(student * skillCount, (student + 1) * skillCount);
    for (let draw = -SWEEPS_DISCARDED; draw < draws.length / skillCount; draw++) {
      sweep(student, profile);
      if (draw >= 0) draws.set(profile, draw * skillCount);
    }
  };
}
