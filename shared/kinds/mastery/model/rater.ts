import { MASTERED, NOT_JUDGED } from "../../../contracts/responses.ts";

/**
 * P(labels | α) = (1 − ρ) · Π_k P(label_k | α_k) + ρ · 2^−judged, over the skills judged: with the chance ρ
 * a student's labels are unrelated to the student, and otherwise each errs at the rate for its direction.
 */
export type RaterState = Readonly<Record<"wrongProfile" | "falseMastered" | "falseNotMastered", number>>;

/** P(label | skill) for a related label, doubled so that an unrelated or absent one counts 1. */
export function labelWeight(rater: RaterState, label: number, mastered: number): number {
  if (label === NOT_JUDGED) return 1;
  const saysMastered = mastered ? 1 - rater.falseNotMastered : rater.falseMastered;
  return 2 * (label === MASTERED ? saysMastered : 1 - saysMastered);
}
