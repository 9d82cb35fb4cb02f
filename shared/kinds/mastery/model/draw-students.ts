import { MASTERED, NOT_MASTERED, RIGHT, WRONG } from "../../../contracts/responses.ts";
import { sigmoid } from "../../../numerics/probability.ts";
import type { Random } from "../../../numerics/random.ts";
import type { Prerequisites } from "../data/qmatrix.ts";
import { ABILITIES, ABILITY_WEIGHTS } from "./ability.ts";
import { patternOfRow, profileSpace } from "./profiles.ts";
import type { ResponseModel } from "./response-model.ts";

export interface Students {
  /** Students × skills: MASTERED or NOT_MASTERED. */
  readonly profiles: Int8Array;
  /** Students × items: RIGHT, WRONG or UNANSWERED. */
  readonly answers: Int8Array;
}

/** New students of a model, who leave each item unanswered with the chance `missing`. */
export function drawStudents(random: Random, model: ResponseModel, count: number, missing = 0): Students {
  const profiles = drawProfiles(random, model, count);
  return { profiles, answers: drawAnswers(random, model, profiles, missing) };
}

/** Students × skills: MASTERED or NOT_MASTERED. */
export function drawProfiles(
  random: Random,
  model: Pick<ResponseModel, "skillCount" | "prerequisites" | "population">,
  count: number,
): Int8Array {
  const { skillCount, prerequisites, population } = model;
  const profiles = new Int8Array(count * skillCount);
  const listed = population.form === "listed" ? profileSpace(model).bits : [];
  const drawClass = classSampler(population.form === "listed" ? population.shares : ABILITY_WEIGHTS);
  for (let student = 0; student < count; student++) {
    const drawn = drawClass(random);
    for (let skill = 0; skill < skillCount; skill++) {
      const mastered =
        population.form === "listed"
          ? listed[drawn * skillCount + skill]
          : random() < sigmoid(population.intercepts[skill] + population.loadings[skill] * ABILITIES[drawn]);
      profiles[student * skillCount + skill] = mastered ? MASTERED : NOT_MASTERED;
    }
    if (prerequisites && population.form === "ability") {
      putInOrder(profiles.subarray(student * skillCount, (student + 1) * skillCount), prerequisites);
    }
  }
  return profiles;
}

/** A student who drew a skill without one of its prerequisites has that prerequisite in its place. */
function putInOrder(profile: Int8Array, prerequisites: Prerequisites): void {
  for (let skill = 0; skill < profile.length; skill++) {
    if (profile[skill] !== MASTERED) continue;
    const lacking = prerequisites[skill].find((other) => profile[other] !== MASTERED);
    if (lacking === undefined) continue;
    [profile[skill], profile[lacking]] = [NOT_MASTERED, MASTERED];
    skill = -1;
  }
}

/** Bisects the running total, since there can be thousands of classes and a million draws. */
function classSampler(shares: readonly number[]): (random: Random) => number {
  let total = 0;
  const totals = Float64Array.from(shares, (share) => {
    total += share;
    return total;
  });
  return (random) => {
    const target = random() * total;
    let low = 0;
    for (let high = totals.length - 1; low < high; ) {
      const middle = (low + high) >> 1;
      if (totals[middle] > target) high = middle;
      else low = middle + 1;
    }
    return low;
  };
}

/** Students × items, for profiles in which a positive value is a mastered skill. */
export function drawAnswers(
  random: Random,
  { skillCount, itemSkills, chances }: Omit<ResponseModel, "population">,
  profiles: ArrayLike<number>,
  missing = 0,
): Int8Array {
  const count = profiles.length / skillCount;
  const answers = new Int8Array(count * itemSkills.length);
  for (let student = 0; student < count; student++) {
    for (let item = 0; item < itemSkills.length; item++) {
      // One number decides both whether the item is answered and how.
      const draw = (random() - missing) / (1 - missing);
      if (draw < 0) continue;
      const chance = chances[item][patternOfRow(itemSkills[item], profiles, student * skillCount)];
      answers[student * itemSkills.length + item] = draw < chance ? RIGHT : WRONG;
    }
  }
  return answers;
}
