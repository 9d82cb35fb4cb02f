import type { Sheet } from "../../../../contracts/files.ts";
import { nameKey } from "../../../../tables/names.ts";
import type { MasteryCard } from "../../card.ts";
import { marksSheet } from "../../data/sheets.ts";
import type { Augmented } from "./augment.ts";

/** A column per item and then one per skill. The rows are nobody's, so they have no ids. */
export function augmentedSheet(
  { studentCount, answers, labels }: Augmented,
  { items, skills }: Pick<MasteryCard, "items" | "skills">,
): Sheet {
  const itemNames = items.map(({ name }) => name);
  const taken = new Set(itemNames.map(nameKey));
  const skillNames = skills.map((skill) => (taken.has(nameKey(skill)) ? `${skill} (skill)` : skill));
  const parts = [marksSheet([], itemNames, answers), marksSheet([], skillNames, labels)];
  return { rowCount: studentCount, columns: parts.flatMap(({ columns }) => columns.slice(1)) };
}
