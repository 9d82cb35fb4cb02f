import type { Store } from "../storage/store.ts";
import { type Area, areaPrefix } from "./keys.ts";
import { isTableFile } from "./kinds.ts";
import { listNamed, type NamedObject } from "./snapshot.ts";

const UNDER_TOKEN = /^\d+-[0-9a-f]{20}\//;

/** In an area that is not listed here, all is the dataset's. */
const OWN_NAMES: Readonly<Partial<Record<Area, RegExp>>> = {
  tests: /^[\dA-Z]{3}\/(test|closed|accepted|links\/\w{16}|seats\/\w{20}|attempts\/\w{20}\/\d+)\.json$/,
  releases: /^\d+\.json$/,
  runs: /^(\d+\/(plan|outcome)|origin|erasure)\.json$/,
  work: UNDER_TOKEN,
  models: UNDER_TOKEN,
  answered: /\.json$/,
};

/** Whether a file of this name, under an area's folder for a dataset, would be taken for the store's own. */
export function isOwnName(area: Area, name: string): boolean {
  if (area !== "results") return OWN_NAMES[area]?.test(name) ?? true;
  return (
    name.endsWith(".error.json") || (name.endsWith(".csv") && isTableFile(name.slice(0, -".csv".length)))
  );
}

/** A store may be a folder that is used for other things too, and `results/` or `models/` may be its user's as well. */
export async function ownObjects(store: Store, area: Area, dataset: string): Promise<NamedObject[]> {
  const objects = await listNamed(store, areaPrefix(area, dataset));
  // A batch may have any name, and then only its receipt tells its result.
  const receipts = area === "results" ? await listNamed(store, areaPrefix("answered", dataset)) : [];
  const results = new Set(receipts.map(({ name }) => name.replace(/\.json$/, ".csv")));
  return objects.filter(({ name }) => isOwnName(area, name) || results.has(name));
}
