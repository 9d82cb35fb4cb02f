import { MASTERED, NOT_JUDGED } from "../../../../../contracts/responses.ts";
import type { Random } from "../../../../../numerics/random.ts";
import type { WeightedExam } from "../evidence.ts";
import { drawRate } from "../sampling.ts";
import { WRONG_LABEL, WRONG_PROFILE } from "./priors.ts";

/**
 * P(labels | α) = (1 − ρ) · Π_k P(label_k | α_k) + ρ · 2^−judged, over the skills judged: with the chance ρ
 * a student's labels are unrelated to the student, and otherwise each errs at the rate for its direction.
 */
export type RaterState = Readonly<Record<"wrongProfile" | "falseMastered" | "falseNotMastered", number>>;

export const FIRST_RATER: RaterState = { wrongProfile: 0.1, falseMastered: 0.1, falseNotMastered: 0.1 };

/** P(label | skill) for a related label, doubled so that an unrelated or absent one counts 1. */
export function labelWeight(rater: RaterState, label: number, mastered: number): number {
  if (label === NOT_JUDGED) return 1;
  const saysMastered = mastered ? 1 - rater.falseNotMastered : rater.falseMastered;
  return 2 * (label === MASTERED ? saysMastered : 1 - saysMastered);
}

/** The first term of P(labels | α) on that scale, on which the second is ρ. */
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
