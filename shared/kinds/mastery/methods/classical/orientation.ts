import { range } from "../../../../numerics/statistics.ts";
import { companionSkills, directPrerequisites } from "../../data/qmatrix.ts";
import { patternOfProfile } from "../../model/profiles.ts";
import type { Point } from "./em.ts";
import type { Family } from "./maximisation.ts";
import type { ParameterIndex } from "./parameters.ts";
import { LINKS } from "./rules.ts";

/**
 * The likelihood cannot tell which state of a skill is "mastered", so this names it the one with the
 * better answers. Under G-DINA the states can even swap for just one pattern of the skills that always
 * accompany it, so each such pattern is judged apart. Only swaps that keep the rule and the prerequisites are made, so the
 * likelihood stays as it is.
 */
export function orient<Fit extends Point>({ index, rule }: Family, fit: Fit): Fit {
  const oriented = {
    ...fit,
    parameters: fit.parameters.slice(),
    right: fit.right.slice(),
    totals: fit.totals.slice(),
  };
  const ordered = directPrerequisites(index.prerequisites).flatMap(({ skill, requires }) => [
    skill,
    requires,
  ]);
  const swappable = range(index.skillCount)
    .filter((skill) => !ordered.includes(skill))
    .filter(
      (skill) =>
        rule === "gdina" ||
        LINKS[rule] ||
        index.itemSkills.every((skills) => skills.length === 1 || !skills.includes(skill)),
    );
  // A swap within one skill can change what its companions do, so the skills are gone through again.
  for (let pass = 0, swapped = true; swapped && pass < index.skillCount; pass++) {
    swapped = false;
    for (const skill of swappable) {
      const companions = rule === "gdina" ? companionSkills(index, skill) : [];
      const reversed = gains(index, oriented, skill, companions).map((gain) => gain < 0);
      if (!reversed.includes(true)) continue;
      swapStates(index, oriented, skill, companions, reversed);
      swapped = true;
    }
  }
  return oriented;
}

/** Whether some skill's masters do worse on its items. Under DINA and DINO that is a fit of its own. */
export function hasReversedSkill(index: ParameterIndex, fit: Point): boolean {
  return range(index.skillCount).some((skill) => gains(index, fit, skill, [])[0] < 0);
}

/** Per pattern of the companions, the rise in chance with the skill, weighted by its precision. */
function gains(index: ParameterIndex, fit: Point, skill: number, companions: readonly number[]): number[] {
  const { parameters, totals } = fit;
  const gained = new Array<number>(2 ** companions.length).fill(0);
  forEachCellPair(index, skill, companions, (lacking, having, context) => {
    const precision = 1 / (1 / totals[lacking] + 1 / totals[having]);
    gained[context] += precision * (parameters[having] - parameters[lacking]);
  });
  return gained;
}

function swapStates(
  index: ParameterIndex,
  { parameters, right, totals }: Point,
  skill: number,
  companions: readonly number[],
  reversed: readonly boolean[],
): void {
  const swap = (lists: readonly Float64Array[], a: number, b: number): void => {
    for (const values of lists) [values[a], values[b]] = [values[b], values[a]];
  };
  forEachCellPair(index, skill, companions, (lacking, having, context) => {
    if (reversed[context]) swap([parameters, right, totals], lacking, having);
  });
  const { space, skillCount, cellCount } = index;
  space.patternsOf(companions).forEach((context, profile) => {
    const row = space.bits.subarray(profile * skillCount, (profile + 1) * skillCount);
    if (row[skill] || !reversed[context]) return;
    swap([parameters, totals], cellCount + profile, cellCount + space.indexOf(row.with(skill, 1)));
  });
}

/** Visits every two cells that differ in the skill alone, with their pattern of the companions. */
function forEachCellPair(
  { itemSkills, firstCells }: ParameterIndex,
  skill: number,
  companions: readonly number[],
  visit: (lacking: number, having: number, context: number) => void,
): void {
  itemSkills.forEach((skills, item) => {
    if (!skills.includes(skill)) return;
    const bit = 1 << skills.indexOf(skill);
    const positions = companions.map((companion) => skills.indexOf(companion));
    for (let pattern = 0; pattern < 2 ** skills.length; pattern++) {
      const cell = firstCells[item] + pattern;
      if ((pattern & bit) === 0) visit(cell, cell + bit, patternOfProfile(positions, pattern));
    }
  });
}
