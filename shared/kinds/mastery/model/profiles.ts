import { range } from "../../../numerics/statistics.ts";
import type { QMatrix } from "../data/qmatrix.ts";
import type { ResponseModel } from "./response-model.ts";

/** Without prerequisites, all 2^K profiles can be listed up to this many skills. */
export const MAX_LISTED_SKILLS = 12;
export const MAX_LISTED_PROFILES = 2 ** MAX_LISTED_SKILLS;

/** The pattern of some bits of a number: bit i of the result is its bit `skills[i]`. */
export function patternOfProfile(skills: readonly number[], profile: number): number {
  let pattern = 0;
  for (let i = 0; i < skills.length; i++) pattern |= ((profile >> skills[i]) & 1) << i;
  return pattern;
}

/**
 * An item's pattern, in which bit i says whether its i-th skill is mastered, under a profile held as one
 * value per skill from `offset` on, positive when mastered.
 */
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

/** The skills, and what is stated of their order. */
export type Skills = Pick<QMatrix, "skillCount" | "prerequisites">;

/**
 * The profiles that the prerequisites allow, in ascending order as binary numbers in which bit k is skill k.
 * Without prerequisites that number is the profile's index. Whatever runs over profiles takes them from here.
 */
export interface ProfileSpace {
  readonly skillCount: number;
  readonly size: number;
  /** Profiles × skills: 1 if mastered. */
  readonly bits: Uint8Array;
  /** Per profile, the pattern of up to 16 skills. Equal lists of skills share the result. */
  patternsOf(skills: readonly number[]): Uint16Array;
  /** Of the profile held as one value per skill from `offset` on, positive when mastered. −1 if not allowed. */
  indexOf(profiles: ArrayLike<number>, offset?: number): number;
}

/** Whether the allowed profiles are few enough to list. */
export function canList(skills: Skills): boolean {
  if (skills.skillCount <= MAX_LISTED_SKILLS) return true;
  return skills.prerequisites !== undefined && allowedProfiles(skills, MAX_LISTED_PROFILES) !== undefined;
}

/** A profile as a binary number, which is exact in a double for up to 53 skills. */
export function profileCode(profiles: ArrayLike<number>, skillCount: number, offset = 0): number {
  let code = 0;
  for (let skill = skillCount - 1; skill >= 0; skill--)
    code = 2 * code + Number(profiles[offset + skill] > 0);
  return code;
}

export function hasSkill(code: number, skill: number): boolean {
  return Math.floor(code / 2 ** skill) % 2 === 1;
}

/** The codes in no order, or nothing if there are more than `maxCount`. */
export function allowedProfiles(
  { skillCount, prerequisites }: Skills,
  maxCount: number,
): number[] | undefined {
  const required = range(skillCount).map((skill) => prerequisites?.[skill] ?? []);
  const codes = [0];
  // A skill has more prerequisites than any of them has, so in this order they all come before it.
  for (const skill of range(skillCount).sort((a, b) => required[a].length - required[b].length)) {
    const ready = codes.filter((code) => required[skill].every((other) => hasSkill(code, other)));
    for (const code of ready) codes.push(code + 2 ** skill);
    if (codes.length > maxCount) return undefined;
  }
  return codes;
}

export function profileSpace(skills: Skills): ProfileSpace {
  const { skillCount } = skills;
  const allowed = allowedProfiles(skills, MAX_LISTED_PROFILES);
  if (!allowed) throw new Error("There are too many profiles to list");
  const codes = Float64Array.from(allowed).sort();
  const bits = new Uint8Array(codes.length * skillCount);
  codes.forEach((code, profile) => {
    for (let at = profile * skillCount, rest = code; rest > 0; rest = Math.floor(rest / 2))
      bits[at++] = rest % 2;
  });
  const positions = new Map(Array.from(codes, (code, profile) => [code, profile]));
  const known = new Map<string, Uint16Array>();
  return {
    skillCount,
    size: codes.length,
    bits,
    patternsOf(own) {
      const patterns =
        known.get(own.join()) ??
        new Uint16Array(codes.length).map((_, profile) => patternOfRow(own, bits, profile * skillCount));
      known.set(own.join(), patterns);
      return patterns;
    },
    indexOf: (profiles, offset) => positions.get(profileCode(profiles, skillCount, offset)) ?? -1,
  };
}

/** The patterns of these skills that some allowed profile has, in ascending order. */
export function allowedPatterns({ prerequisites }: Skills, skills: readonly number[]): number[] {
  const needs = skills.map((skill) =>
    skills.reduce((bits, other, i) => (prerequisites?.[skill].includes(other) ? bits | (1 << i) : bits), 0),
  );
  return range(2 ** skills.length).filter((pattern) =>
    needs.every((needed, i) => ((pattern >> i) & 1) === 0 || (needed & ~pattern) === 0),
  );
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
