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

/** A store may be a folder that is used for other things too, and `results/` or `models/` may be its user's as well. */
export async function ownObjects(store: Store, area: Area, dataset: string): Promise<NamedObject[]> {
  const objects = await listNamed(store, areaPrefix(area, dataset));
  if (area !== "results") return objects.filter(({ name }) => OWN_NAMES[area]?.test(name) ?? true);
  const receipts = new Set((await listNamed(store, areaPrefix("answered", dataset))).map(({ name }) => name));
  return objects.filter(({ name }) => {
    const batch = name.replace(/\.csv$/, "");
    return (
      name.endsWith(".error.json") ||
      (batch !== name && (isTableFile(batch) || receipts.has(`${batch}.json`)))
    );
  });
}
