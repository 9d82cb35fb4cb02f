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
