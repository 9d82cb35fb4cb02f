import { MASTERED } from "../../../contracts/responses.ts";
import type { Random } from "../../../numerics/random.ts";

/** How a rater errs. An absent rate is zero. */
export interface Rater {
  /** The share of students whose labels are replaced by another profile, any one alike. */
  readonly wrongProfile?: number;
  /** The chance that a skill not mastered is labelled mastered. */
  readonly falseMastered?: number;
  /** The chance that a mastered skill is labelled not mastered. */
  readonly falseNotMastered?: number;
}

/** Labels shaped like `profiles`, with the first `labelled` students judged. */
export function drawLabels(
  random: Random,
  profiles: Int8Array,
  skillCount: number,
  labelled: number,
  { wrongProfile = 0, falseMastered = 0, falseNotMastered = 0 }: Rater = {},
): Int8Array {
  const labels = new Int8Array(profiles.length);
  const judged = Math.min(labelled, profiles.length / skillCount);
  let toReplace = Math.round(wrongProfile * judged);
  for (let student = 0; student < judged; student++) {
    const truth = profiles.subarray(student * skillCount, (student + 1) * skillCount);
    const replaced = random() * (judged - student) < toReplace;
    if (replaced) toReplace--;
    const given = replaced
      ? anotherProfile(random, truth)
      : truth.map((mark) =>
          random() < (mark === MASTERED ? falseNotMastered : falseMastered) ? -mark : mark,
        );
    labels.set(given, student * skillCount);
  }
  return labels;
}

function anotherProfile(random: Random, truth: Int8Array): Int8Array {
  for (;;) {
    const other = truth.map((mark) => (random() < 0.5 ? -mark : mark));
    if (other.some((mark, skill) => mark !== truth[skill])) return other;
  }
}
