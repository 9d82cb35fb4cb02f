import type { Store } from "../storage/store.ts";
import { keys } from "./keys.ts";
import { ownObjects } from "./own-objects.ts";
import type { Release } from "./records.ts";
import { newestReadableRelease } from "./releases.ts";
import { isStillStored } from "./runs.ts";
import { hasFiles } from "./snapshot.ts";

/**
 * Work that is under way when its dataset is deleted writes again afterwards. What it leaves can hold student
 * data, and would pass for the runs and releases of the next dataset of that name.
 */
export async function removeLeftovers(store: Store, dataset: string): Promise<void> {
  if (await hasFiles(store, dataset)) return;
  // A dataset whose files alone were removed goes on answering.
  const live = await newestReadableRelease(store, dataset);
  if (live && (await isWhole(store, live))) return;
  const areas = ["releases", "runs", "work", "models"] as const;
  const objects = (await Promise.all(areas.map((area) => ownObjects(store, area, dataset)))).flat();
  // Files uploaded since the first look may own some of these objects.
  if (objects.length > 0 && !(await hasFiles(store, dataset)))
    await store.delete(objects.map(({ key }) => key));
}

async function isWhole(store: Store, release: Release): Promise<boolean> {
  return (
    (await isStillStored(store, release)) &&
    (await store.list(keys.model(release, release.method))).length > 0
  );
}
