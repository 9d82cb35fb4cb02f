import type { Store } from "../storage/store.ts";
import { areaPrefix, keys } from "./keys.ts";
import type { Plan } from "./records.ts";
import { liveRelease, releaseOfRun } from "./releases.ts";
import type { Outcome } from "./schemas.ts";
import { deleteUnder, readRecord } from "./stored.ts";

/** A margin for late messages, and for a rollback to find the snapshot that it would be compared by. */
const RUNS_KEPT = 3;

/** Removes old runs' copies of student data and their losing models. Released models stay. */
export async function expireOldRuns(store: Store, { dataset, run: newest }: Plan): Promise<void> {
  if (newest <= RUNS_KEPT) return;
  const live = await liveRelease(store, dataset);
  for (const token of await store.folders(areaPrefix("work", dataset))) {
    const run = Number.parseInt(token, 10);
    if (run > newest - RUNS_KEPT || token === live?.token) continue;
    if (run > (live?.newestRun ?? 0) && (await mayYetBeReleased(store, dataset, run))) continue;
    const release = await releaseOfRun(store, dataset, run);
    const kept = release?.token === token ? keys.model(release, release.method) : undefined;
    // The work folder is how a run is found here, so it goes last.
    await deleteUnder(store, keys.models({ dataset, token }), kept);
    await deleteUnder(store, keys.work({ dataset, token }));
  }
}

/** A slow task that saw the files before they changed can still release its run, until a newer one is released. */
async function mayYetBeReleased(store: Store, dataset: string, run: number): Promise<boolean> {
  return (await readRecord<Outcome>(store, keys.outcome(dataset, run)))?.state === "superseded";
}
