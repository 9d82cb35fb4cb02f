import { range } from "../../../numerics/statistics.ts";
/** Which skills each item requires. */
export interface QMatrix {
  readonly skillCount: number;
  /** Per item, its skills' indices in ascending order. Every item has one, and every skill an item. */
  readonly itemSkills: readonly (readonly number[])[];
  /** Absent when none are stated. */
  readonly prerequisites?: Prerequisites;
}

/** Per skill, all the skills that its masters have too, directly or through others, in ascending order. */
export type Prerequisites = readonly (readonly number[])[];

/** The Q-matrix alone, out of an exam or a model. */
export function qMatrixOf({ skillCount, itemSkills, prerequisites }: QMatrix): QMatrix {
  return { skillCount, itemSkills, ...(prerequisites && { prerequisites }) };
}

/** Per skill, its items. */
export function itemsBySkill({ skillCount, itemSkills }: QMatrix): number[][] {
  const items = range(skillCount).map((): number[] => []);
  for (const [item, skills] of itemSkills.entries()) for (const skill of skills) items[skill].push(item);
  return items;
}

/** Items × skills: 1 where the item requires the skill. */
export function qMatrixCells({ skillCount, itemSkills }: QMatrix): number[] {
  return itemSkills.flatMap((skills) => range(skillCount).map((skill) => Number(skills.includes(skill))));
}

/** Each skill with each of its prerequisites that no other of them implies. */
export function directPrerequisites(
  prerequisites: Prerequisites = [],
): { skill: number; requires: number }[] {
  return prerequisites.flatMap((all, skill) =>
    all
      .filter((requires) => !all.some((other) => prerequisites[other].includes(requires)))
      .map((requires) => ({ skill, requires })),
  );
}

/** The prerequisites among some of the skills, renumbered. A chain through a skill that is left out holds. */
export function selectPrerequisites(
  prerequisites: Prerequisites | undefined,
  skills: readonly number[],
): Pick<QMatrix, "prerequisites"> {
  const kept = skills.map((skill) =>
    skills.flatMap((other, position) => (prerequisites?.[skill].includes(other) ? [position] : [])),
  );
  return kept.some(({ length }) => length > 0) ? { prerequisites: kept } : {};
}

/** The other skills that every item of this skill also requires. */
export function companionSkills({ itemSkills }: QMatrix, skill: number): number[] {
  const items = itemSkills.filter((skills) => skills.includes(skill));
  return items[0].filter((other) => other !== skill && items.every((skills) => skills.includes(other)));
}
