import { MASTERED, NOT_JUDGED } from "../../../../../contracts/responses.ts";
import type { Random } from "../../../../../numerics/random.ts";
import type { WeightedExam } from "../../../model/evidence.ts";
import { labelWeight, type RaterState } from "../../../model/rater.ts";
import { drawRate } from "../sampling.ts";
import { WRONG_LABEL, WRONG_PROFILE } from "./priors.ts";

export const FIRST_RATER: RaterState = { wrongProfile: 0.1, falseMastered: 0.1, falseNotMastered: 0.1 };

/** The first term of P(labels | α) on the scale of `labelWeight`, on which the second is ρ. */
export function relatedWeight(
  rater: RaterState,
  exam: WeightedExam,
  profiles: Uint8Array,
  student: number,
): number {
  let weight = 1 - rater.wrongProfile;
  for (let at = student * exam.skillCount; at < (student + 1) * exam.skillCount; at++) {
    weight *= labelWeight(rater, exam.labels[at], profiles[at]);
  }
  return weight;
}

export function drawRater(
  random: Random,
  rater: RaterState,
  exam: WeightedExam,
  profiles: Uint8Array,
  labelled: readonly number[],
): RaterState {
  if (labelled.length === 0) return rater;
  let unrelated = 0;
  const judged = [0, 0];
  const wrong = [0, 0];
  for (const student of labelled) {
    if (
      random() * (relatedWeight(rater, exam, profiles, student) + rater.wrongProfile) <
      rater.wrongProfile
    ) {
      unrelated++;
      continue;
    }
    for (let at = student * exam.skillCount; at < (student + 1) * exam.skillCount; at++) {
      if (exam.labels[at] === NOT_JUDGED) continue;
      judged[profiles[at]]++;
      if (Number(exam.labels[at] === MASTERED) !== profiles[at]) wrong[profiles[at]]++;
    }
  }
  const wrongProfile = drawRate(random, WRONG_PROFILE, unrelated, labelled.length);
  const falseMastered = drawRate(random, WRONG_LABEL, wrong[0], judged[0]);
  const falseNotMastered = drawRate(random, WRONG_LABEL, wrong[1], judged[1]);
  // "Mastered" is never evidence against mastery.
  return falseMastered + falseNotMastered < 1
    ? { wrongProfile, falseMastered, falseNotMastered }
    : { ...rater, wrongProfile };
}
