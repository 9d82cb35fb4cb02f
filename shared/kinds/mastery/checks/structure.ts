import { range } from "../../../numerics/statistics.ts";
import { companionSkills, itemsBySkill, type QMatrix } from "../data/qmatrix.ts";
import { allowedProfiles } from "../model/profiles.ts";
import type { QMatrixChecks } from "./checks.ts";

/** With fewer, under DINA, a skill's slips and guesses cannot be told from its prevalence (Xu & Zhang 2016). */
export const MIN_ITEMS = 3;
export const MAX_COUNTED_SKILLS = 16;

/** What the Q-matrix alone says can be told apart. */
export function checkStructure(
  qMatrix: QMatrix,
  names: readonly string[],
): Omit<QMatrixChecks, "suggestions"> {
  const skills = range(qMatrix.skillCount);
  const companions = skills.map((skill) => companionSkills(qMatrix, skill));
  const twinsOf = (skill: number): number[] =>
    companions[skill].filter((other) => companions[other].includes(skill));
  const named = (list: readonly number[]): string[] => list.map((skill) => names[skill]);
  const items = itemsBySkill(qMatrix);
  return {
    inseparableSkills: skills
      .filter((skill) => twinsOf(skill)[0] > skill)
      .map((skill) => named([skill, ...twinsOf(skill)])),
    hiddenSkills: skills.flatMap((skill) => {
      const behind = companions[skill].filter(
        (other) => !twinsOf(skill).includes(other) && !qMatrix.prerequisites?.[skill].includes(other),
      );
      return behind.length > 0 ? [{ skill: names[skill], behind: named(behind) }] : [];
    }),
    thinSkills: named(skills.filter((skill) => items[skill].length < MIN_ITEMS)),
    separableProfiles:
      qMatrix.skillCount > MAX_COUNTED_SKILLS
        ? null
        : {
            separable: countSeparable(qMatrix),
            total: allowedProfiles(qMatrix, Number.POSITIVE_INFINITY)?.length ?? 0,
          },
  };
}

/**
 * Two profiles look alike when they have all the skills of the same items. Each such class has one least
 * profile: the one in which every mastered skill serves an item that the profile can solve,
 * itself or as a prerequisite.
 */
function countSeparable({ skillCount, itemSkills, prerequisites }: QMatrix): number {
  const used = new Int32Array(2 ** skillCount);
  for (const skills of itemSkills) {
    const profile = skills
      .flatMap((skill) => [skill, ...(prerequisites?.[skill] ?? [])])
      .reduce((bits, skill) => bits | (1 << skill), 0);
    used[profile] = profile;
  }
  for (let bit = 1; bit < used.length; bit *= 2) {
    for (let profile = bit; profile < used.length; profile = (profile + 1) | bit)
      used[profile] |= used[profile - bit];
  }
  return used.reduce((count, skills, profile) => count + Number(skills === profile), 0);
}
