import { isDeepStrictEqual } from "node:util";
import { InputError } from "../contracts/errors.ts";
import { range } from "../numerics/statistics.ts";
import type { Store } from "../storage/store.ts";
import { readStoredBatches } from "./batch-receipts.ts";
import { keys, type Side } from "./keys.ts";
import type { RunRequest } from "./messages.ts";
import { type Opening, openRun } from "./open-run.ts";
import { type Prepared, prepareSnapshot } from "./prepare.ts";
import { failureOf, type PlannedTask, type Work } from "./records.ts";
import { liveRelease } from "./releases.ts";
import type { Services } from "./services.ts";
import type { Snapshot } from "./snapshot.ts";
import { blobBytes, readBlob } from "./stored.ts";

/** Files that the caller has prepared already, in order to check them before uploading. */
export interface Checked {
  readonly fingerprint: string;
  readonly prepared: Prepared;
}

/** The augmentation step: snapshots the dataset, checks, splits and augments it, and fans the tasks out. */
export function startRun(services: Services, request: RunRequest, checked?: Checked): Promise<void> {
  return openRun(services, request, (opening) =>
    planWork(services.store, request, opening, checked).catch((error) => {
      if (error instanceof InputError) return { refusal: failureOf(error) };
      throw error;
    }),
  );
}

async function planWork(
  store: Store,
  { dataset, reason }: RunRequest,
  { folder, current, batches, addsTo }: Opening,
  checked?: Checked,
): Promise<Work | undefined> {
  const snapshot: Snapshot = { files: current.files(), batches: await readStoredBatches(store, batches) };
  const incumbent = reason === "retrain" ? await prepareIncumbent(store, dataset, snapshot) : undefined;
  const { data, ...prepared } =
    checked?.fingerprint === current.fingerprint
      ? checked.prepared
      : await prepareSnapshot(snapshot, { alwaysHoldOut: incumbent !== undefined });
  const learnedNothing = addsTo && "size" in addsTo && isDeepStrictEqual(addsTo.size, prepared.size);
  if (learnedNothing) return undefined;

  const rival = incumbent?.kind === prepared.kind ? incumbent : undefined;
  // Everything that tasks read is in place before the plan, which is what starts them.
  await Promise.all([
    store.put(keys.snapshot(folder), blobBytes(snapshot)),
    store.put(keys.data(folder, "candidate"), blobBytes(data)),
    rival && store.put(keys.data(folder, "incumbent"), blobBytes(rival.data)),
  ]);
  return {
    ...prepared,
    tasks: [...tasksOf(prepared, "candidate"), ...(rival ? tasksOf(rival, "incumbent") : [])],
  };
}

function tasksOf({ methods, folds }: Pick<Prepared, "methods" | "folds">, side: Side): PlannedTask[] {
  const parts = side === "candidate" ? [null, ...range(folds)] : range(folds);
  return methods.flatMap((method) => parts.map((fold) => ({ method, fold, side })));
}

/**
 * The live model has seen its own students, so it cannot be scored on them. Its method is cross-validated
 * on its own snapshot instead, or on today's files without the batches when that snapshot has expired.
 */
async function prepareIncumbent(
  store: Store,
  dataset: string,
  { files }: Snapshot,
): Promise<Prepared | undefined> {
  const live = await liveRelease(store, dataset);
  if (!live) return undefined;
  const snapshot = (await readBlob<Snapshot>(store, keys.snapshot(live))) ?? { files, batches: [] };
  return prepareSnapshot(snapshot, { alwaysHoldOut: true, onlyMethod: live.method }).catch((error) => {
    // The dataset has changed so much that the live method no longer applies to it.
    if (error instanceof InputError) return undefined;
    throw error;
  });
}
