import type { ResponseModel } from "./response-model.ts";
/** Up to this many skills, all 2^K profiles can be listed. Bit k of a profile's index is skill k. */
export const MAX_LISTED_SKILLS = 12;

/** An item's pattern under a listed profile: bit i says whether its i-th skill is mastered. */
export function patternOfProfile(skills: readonly number[], profile: number): number {
  let pattern = 0;
  for (let i = 0; i < skills.length; i++) pattern |= ((profile >> skills[i]) & 1) << i;
  return pattern;
}

/** The same for a profile held as one value per skill from `offset` on, positive when mastered. */
export function patternOfRow(skills: readonly number[], profiles: ArrayLike<number>, offset = 0): number {
  let pattern = 0;
  for (let i = 0; i < skills.length; i++) if (profiles[offset + skills[i]] > 0) pattern |= 1 << i;
  return pattern;
}

export function masteredCount(pattern: number): number {
  let count = 0;
  for (let rest = pattern; rest !== 0; rest &= rest - 1) count++;
  return count;
}
/** The profiles that can be listed. Whatever runs over profiles takes them from here. */
export interface ProfileSpace {
  readonly size: number;
  /** Profiles × skills: 1 if mastered. */
  readonly bits: Uint8Array;
  /** Per profile, the pattern of these skills. Equal lists of skills share the result. */
  patternsOf(skills: readonly number[]): Uint16Array;
}

export function profileSpace({ skillCount }: { readonly skillCount: number }): ProfileSpace {
  const size = 2 ** skillCount;
  const known = new Map<string, Uint16Array>();
  return {
    size,
    bits: new Uint8Array(size * skillCount).map(
      (_, at) => (Math.floor(at / skillCount) >> (at % skillCount)) & 1,
    ),
    patternsOf(skills) {
      const patterns =
        known.get(skills.join()) ??
        new Uint16Array(size).map((_, profile) => patternOfProfile(skills, profile));
      known.set(skills.join(), patterns);
      return patterns;
    },
  };
}

/** Items × profiles: the chance of a right answer. */
export function likelihoodTable({ itemSkills, chances }: ResponseModel, space: ProfileSpace): Float64Array {
  const table = new Float64Array(itemSkills.length * space.size);
  itemSkills.forEach((skills, item) => {
    const patterns = space.patternsOf(skills);
    for (let profile = 0; profile < space.size; profile++)
      table[item * space.size + profile] = chances[item][patterns[profile]];
  });
  return table;
}
