import type { Store } from "../storage/store.ts";
import { keys } from "./keys.ts";
import { ownObjects } from "./own-objects.ts";
import type { Plan } from "./records.ts";
import { allReleases, releaseOfRun } from "./releases.ts";
import type { Outcome } from "./schemas.ts";
import { deleteUnder, readRecord, unlessDamaged } from "./stored.ts";

/** A margin for late messages. */
const RUNS_KEPT = 3;

/** Removes old runs' work and their losing models. A released model stays, with the snapshot that `results` reads. */
export async function expireOldRuns(store: Store, { dataset, run: newest }: Plan): Promise<void> {
  if (newest <= RUNS_KEPT) return;
  const releases = await allReleases(store, dataset);
  const snapshots = new Set(releases.map(keys.snapshot));
  const objects = (await ownObjects(store, "work", dataset)).filter(({ key }) => !snapshots.has(key));
  for (const token of new Set(objects.map(({ name }) => name.split("/")[0]))) {
    const run = Number.parseInt(token, 10);
    if (run > newest - RUNS_KEPT) continue;
    if (run > (releases.at(-1)?.newestRun ?? 0) && (await mayYetBeReleased(store, dataset, run))) continue;
    // A slow run may have been released since the list was made.
    const release =
      releases.find((each) => each.token === token) ?? (await releaseOfRun(store, dataset, run));
    const kept = release?.token === token ? release : undefined;
    // The work folder is how a run is found here, so it goes last.
    await deleteUnder(store, keys.models({ dataset, token }), kept && keys.model(kept, kept.method));
    await deleteUnder(store, keys.work({ dataset, token }), kept && keys.snapshot(kept));
  }
}

/** A slow task that saw the files before they changed can still release its run, until a newer one is released. */
async function mayYetBeReleased(store: Store, dataset: string, run: number): Promise<boolean> {
  return (
    (await readRecord<Outcome>(store, keys.outcome(dataset, run)).catch(unlessDamaged))?.state ===
    "superseded"
  );
}
