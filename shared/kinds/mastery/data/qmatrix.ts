/** Which skills each item requires. */
export interface QMatrix {
  readonly skillCount: number;
  /** Per item, its skills' indices in ascending order. Every item has one, and every skill an item. */
  readonly itemSkills: readonly (readonly number[])[];
}

/** The other skills that every item of this skill also requires. */
export function companionSkills({ itemSkills }: QMatrix, skill: number): number[] {
  const items = itemSkills.filter((skills) => skills.includes(skill));
  return items[0].filter((other) => other !== skill && items.every((skills) => skills.includes(other)));
}
