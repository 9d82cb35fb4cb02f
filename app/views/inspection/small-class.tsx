import type { VNode } from "preact";
import type { ItemCheck } from "../../../shared/kinds/mastery/checks/checks.ts";
import { counted } from "../../../shared/tables/names.ts";
import { listed } from "../words.ts";

/** Below this a correlation's standard error is over 0.1, as large as much of what the checks look for. */
const MIN_STUDENTS = 100;
const MAX_SUSPECTS = 3;

const mostAnswers = (items: readonly ItemCheck[]): number =>
  Math.max(0, ...items.map(({ answered }) => answered));

export function isSmallClass(items: readonly ItemCheck[]): boolean {
  return mostAnswers(items) < MIN_STUDENTS;
}

/** So that no flags are not read as no faults. */
export function SmallClassNote({ items }: { items: readonly ItemCheck[] }): VNode | null {
  if (!isSmallClass(items)) return null;
  const suspects = items
    .filter(({ flags, restCorrelation }) => flags.length === 0 && (restCorrelation ?? 0) < 0)
    .sort((a, b) => Number(a.restCorrelation) - Number(b.restCorrelation))
    .slice(0, MAX_SUSPECTS)
    .map(({ item }) => item);
  return (
    <p class="advice">
      With {counted(mostAnswers(items), "student")}, these checks catch only glaring faults. A wrong key can
      pass unflagged, and a wrong Q-matrix usually does.{" "}
      {suspects.length > 0
        ? `Check the key of ${listed(suspects)} yourself: stronger students did worse there, though chance could explain it.`
        : "Check the keys of the hardest items yourself."}
    </p>
  );
}
