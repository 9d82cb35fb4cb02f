import { quoteList } from "../contracts/errors.ts";
import type { Batch, Notice } from "../contracts/files.ts";
import type { Store } from "../storage/store.ts";
import { digestOfBatch, learnableBatches, readStoredBatches } from "./batch-receipts.ts";
import type { Plan, Release } from "./records.ts";
import { newestReadableRelease } from "./releases.ts";
import { readPlan } from "./runs.ts";
import { hashOf } from "./stored.ts";

/** The batches that a run learns from. */
export interface RunBatches {
  readonly batches: readonly Batch[];
  /** Of their names and contents; empty when there are none. */
  readonly batchFingerprint: string;
  /** How they differ from the live release's. */
  readonly notices: readonly Notice[];
}

/** A retraining takes all of them. Any other run keeps those that the live release learned from, and adds none. */
export async function batchesForRun(
  store: Store,
  dataset: string,
  reason: Plan["reason"],
): Promise<RunBatches> {
  const [stored, live] = await Promise.all([
    learnableBatches(store, dataset),
    newestReadableRelease(store, dataset),
  ]);
  const names = stored.map(({ name }) => name);
  const learned = live ? await learnedBy(store, live, names) : [];
  const batches = await readStoredBatches(
    store,
    stored.filter(({ name }) => reason === "retrain" || learned.includes(name)),
  );
  const digests = batches.map((batch) => `${batch.name} ${digestOfBatch(batch)}`).sort();
  const gone = learned.filter((name) => !names.includes(name));
  const notices: Notice[] = [];
  if (reason !== "retrain" && batches.length > 0) {
    const message = `The batches of the last release are kept in training: ${quoteList(batches.map(({ name }) => name))}. The batches command removes one.`;
    notices.push({ code: "batches-kept", message });
  }
  if (gone.length > 0) {
    const message = `These batches of the last release are no longer learned from: ${quoteList(gone)}.`;
    notices.push({ code: "batches-dropped", message });
  }
  return { batches, batchFingerprint: batches.length === 0 ? "" : hashOf(digests), notices };
}

/** A release of format 1 does not name its batches, and its plan says only whether it had any. */
async function learnedBy(
  store: Store,
  release: Release,
  stored: readonly string[],
): Promise<readonly string[]> {
  return (
    release.batches ?? ((await readPlan(store, release.dataset, release.run))?.batchFingerprint ? stored : [])
  );
}
