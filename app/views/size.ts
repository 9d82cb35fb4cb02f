import type { ReleaseView } from "../../shared/pipeline/schemas.ts";
import { withCommas } from "../../shared/tables/names.ts";

/** "100 students, 1 skill". */
export function describeSize({ size }: ReleaseView): string {
  const singular = (plural: string): string =>
    plural.replace(/ies$/, "y").replace(/zzes$/, "z").replace(/s$/, "");
  return Object.entries(size)
    .filter(([, count]) => count > 0)
    .map(([what, count]) => `${withCommas(count)} ${count === 1 ? singular(what) : what}`)
    .join(", ");
}
