import { range } from "../../../numerics/statistics.ts";
import type { QMatrix } from "../data/qmatrix.ts";
import type { Diagnoses } from "../model/diagnosis.ts";
import { hasSkill, profileCode, profileSpace, type Skills } from "../model/profiles.ts";
import { figure, largestPositions, type ProfileCheck, type SkillCheck } from "./checks.ts";
import type { Opinion } from "./opinion.ts";

const MAX_PROFILES = 16;
/** A student less likely than this to have a profile adds nothing visible to its share. */
const NEGLIGIBLE = 1e-7;

/** Accuracy is τ_k of Wang et al. (2015): the mean probability that the skill is as the given profile has it. */
export function checkSkills(
  { skillCount, itemSkills, prerequisites }: QMatrix,
  names: readonly string[],
  { mastery, profile, confidence }: Diagnoses,
  opinion: Opinion,
): SkillCheck[] {
  return names.map((name, skill) => {
    let masters = 0;
    let rightCalls = 0;
    for (let at = skill; at < mastery.length; at += skillCount) {
      masters += mastery[at];
      rightCalls += Math.abs(1 - profile[at] - opinion.mastery[at]);
    }
    const items = itemSkills.filter((skills) => skills.includes(skill));
    return {
      skill: name,
      prevalence: figure(masters / confidence.length),
      accuracy: figure(rightCalls / confidence.length),
      itemCount: items.length,
      soloItemCount: items.filter((skills) =>
        skills.every((other) => other === skill || prerequisites?.[skill].includes(other)),
      ).length,
    };
  });
}

/**
 * A profile's accuracy is the expected number of students who have it and are given it, over the expected
 * number who have it.
 */
export function checkProfiles(opinion: Opinion, skills: Skills): ProfileCheck[] {
  const [{ shares }, { skillCount }] = [opinion, skills];
  const studentCount = opinion.confidence.length;
  const rightlyGiven = confidenceByProfile(opinion, skillCount);
  const given = [...rightlyGiven.keys()];
  const listed = shares && profileSpace(skills).bits;
  const checks = largestPositions(shares ?? [...rightlyGiven.values()], MAX_PROFILES).map((position) => {
    const code = listed ? profileCode(listed, skillCount, position * skillCount) : given[position];
    const profile = range(skillCount).map((skill) => Number(hasSkill(code, skill)));
    const share = shares?.[position] ?? independentShare(opinion, profile, skills);
    const accuracy = (rightlyGiven.get(code) ?? 0) / Math.max(share * studentCount, NEGLIGIBLE);
    return { profile, share: figure(share), accuracy: figure(Math.min(1, accuracy)) };
  });
  return checks.sort((a, b) => b.share - a.share);
}

function confidenceByProfile({ profile, confidence }: Diagnoses, skillCount: number): Map<number, number> {
  const totals = new Map<number, number>();
  for (let student = 0; student < confidence.length; student++) {
    const code = profileCode(profile, skillCount, student * skillCount);
    totals.set(code, (totals.get(code) ?? 0) + confidence[student]);
  }
  return totals;
}

/** Skills are taken as independent, but for their prerequisites: a skill is open only to those who have them all. */
function independentShare(
  { mastery, confidence }: Diagnoses,
  profile: readonly number[],
  { prerequisites }: Skills,
): number {
  const required = profile.map((_, skill) => prerequisites?.[skill] ?? []);
  const open = range(profile.length).filter((skill) => required[skill].every((other) => profile[other]));
  let students = 0;
  for (let first = 0; first < mastery.length; first += profile.length) {
    let chance = 1;
    for (let at = 0; at < open.length && chance > NEGLIGIBLE; at++) {
      const skill = open[at];
      let ready = 1;
      for (const other of required[skill]) ready = Math.min(ready, mastery[first + other]);
      const given = Math.min(1, mastery[first + skill] / Math.max(ready, NEGLIGIBLE));
      chance *= profile[skill] ? given : 1 - given;
    }
    if (chance > NEGLIGIBLE) students += chance;
  }
  return students / confidence.length;
}
