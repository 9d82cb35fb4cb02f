import { isDeepStrictEqual } from "node:util";
import { InputError } from "../contracts/errors.ts";
import { range } from "../numerics/statistics.ts";
import type { Store } from "../storage/store.ts";
import { digestOfBatch } from "./batch-receipts.ts";
import { keys, type RunFolder, type Side } from "./keys.ts";
import type { RunRequest } from "./messages.ts";
import { digestsOf, readModel } from "./model-files.ts";
import { type Opening, openRun } from "./open-run.ts";
import { type Prepared, type PrepareOptions, prepareSnapshot } from "./prepare.ts";
import { failureOf, type PlannedTask, type Release, type Work } from "./records.ts";
import { soundRelease } from "./releases.ts";
import type { Services } from "./services.ts";
import { fingerprintOf, type Snapshot } from "./snapshot.ts";
import { blobBytes, readBlob, unlessDamaged } from "./stored.ts";

/** Files that the caller has prepared already, in order to check them before uploading. */
export interface Checked {
  readonly fingerprint: string;
  readonly prepared: Prepared;
}

/** The augmentation step: snapshots the dataset, checks, splits and augments it, and fans the tasks out. */
export function startRun(services: Services, request: RunRequest, checked?: Checked): Promise<void> {
  return openRun(services, request, (opening) =>
    planWork(services.store, opening, checked).catch((error) => {
      if (error instanceof InputError) return { refusal: failureOf(error) };
      throw error;
    }),
  );
}

async function planWork(store: Store, opening: Opening, checked?: Checked): Promise<Work | undefined> {
  const { folder, reason, current, repeats } = opening;
  const snapshot: Snapshot = { files: current.files(), batches: opening.batches };
  const live = reason === "retrain" ? await soundRelease(store, folder.dataset) : undefined;
  const liveSnapshot = live && (await readSnapshot(store, live));
  const incumbent = live && (await prepareIncumbent(live, liveSnapshot ?? { ...snapshot, batches: [] }));
  const options = { alwaysHoldOut: incumbent !== undefined };
  const candidate =
    checked?.fingerprint === current.fingerprint && opening.batches.length === 0
      ? checked.prepared
      : await prepareSnapshot(snapshot, options);
  const { data, ...prepared } = candidate;
  const { foreign = [] } = prepared;
  const batches = opening.batches.filter(({ name }) => !foreign.some((batch) => batch.name === name));

  const hasLiveFiles = liveSnapshot && fingerprintOf(liveSnapshot.files) === current.fingerprint;
  const tried =
    repeats && "size" in repeats
      ? [repeats, ...(live && hasLiveFiles && live.token !== repeats.token ? [live] : [])]
      : [];
  let isIdle = false;
  for (const run of tried) isIdle ||= await learnedTheSame(store, run, candidate, options);
  // A foreign batch gets a run without tasks, whose outcome names it.
  if (isIdle && foreign.length === 0) return undefined;

  const rival = incumbent?.kind === prepared.kind ? incumbent : undefined;
  // Everything that tasks read is in place before the plan, which is what starts them.
  await Promise.all([
    // A twin of this handler may have stored it, and a student have been taken out of it since.
    (await store.stat(keys.snapshot(folder))) ??
      store.put(keys.snapshot(folder), blobBytes({ ...snapshot, batches })),
    store.put(keys.data(folder, "candidate"), blobBytes(data)),
    rival && store.put(keys.data(folder, "incumbent"), blobBytes(rival.data)),
  ]);
  const known = new Set(liveSnapshot?.batches.map(digestOfBatch));
  const liveModel = live && hasLiveFiles ? await readModel(store, live).catch(unlessDamaged) : undefined;
  return {
    ...prepared,
    notices: [
      ...prepared.notices,
      ...foreign.map(({ message }) => ({ code: "foreign-batch", message })),
      ...opening.notices,
    ],
    isIdle,
    tasks: isIdle ? [] : [...tasksOf(prepared, "candidate"), ...(rival ? tasksOf(rival, "incumbent") : [])],
    batches: batches.map(({ name }) => name),
    newBatches: batches.filter((batch) => !known.has(digestOfBatch(batch))).map(({ name }) => name),
    liveDigests: liveModel && digestsOf(liveModel),
  };
}

const readSnapshot = (store: Store, run: RunFolder): Promise<Snapshot | undefined> =>
  readBlob<Snapshot>(store, keys.snapshot(run)).catch(unlessDamaged);

/** Whether an earlier run had these very data to learn from, whichever files brought them. */
async function learnedTheSame(
  store: Store,
  run: RunFolder & Pick<Work, "size">,
  candidate: Prepared,
  options: PrepareOptions,
): Promise<boolean> {
  // Another size settles it without preparing that run's data again.
  const snapshot = isDeepStrictEqual(run.size, candidate.size) ? await readSnapshot(store, run) : undefined;
  const earlier = snapshot && (await prepareSnapshot(snapshot, options).catch(unlessInInput));
  return isDeepStrictEqual(earlier?.data, candidate.data);
}

function unlessInInput(error: unknown): undefined {
  if (error instanceof InputError) return undefined;
  throw error;
}

function tasksOf({ methods, folds }: Pick<Prepared, "methods" | "folds">, side: Side): PlannedTask[] {
  const parts = side === "candidate" ? [null, ...range(folds)] : range(folds);
  return methods.flatMap((method) => parts.map((fold) => ({ method, fold, side })));
}

/**
 * The live model has seen its own students, so it cannot be scored on them. Its method is cross-validated
 * on its own snapshot instead, or on today's files without the batches when that snapshot is gone.
 */
function prepareIncumbent({ method }: Release, snapshot: Snapshot): Promise<Prepared | undefined> {
  // A refusal means that the dataset has changed so much that the live method no longer applies to it.
  return prepareSnapshot(snapshot, { alwaysHoldOut: true, onlyMethod: method }).catch(unlessInInput);
}
