import pLimit from "p-limit";
import type { Batch } from "../contracts/files.ts";
import type { Store } from "../storage/store.ts";
import { MAX_FILE_BYTES } from "../tables/limits.ts";
import { areaPrefix, keys } from "./keys.ts";
import { isBatchPath, labelsNameOf } from "./names.ts";
import type { BatchReceipt } from "./records.ts";
import { listNamed, type NamedObject, readFiles } from "./snapshot.ts";
import { hashOf, readRecord, recordBytes, unlessDamaged } from "./stored.ts";

const CONCURRENT_READS = 16;

/** Retraining takes the newest batches that fit in this, so that it stays within a Lambda's memory. */
const MAX_LEARNED_BYTES = 100 * 2 ** 20;

/** Some copying tools and file systems keep times only to this. */
const TIME_GRAIN_MILLISECONDS = 2000;

/** A batch as it is listed. Its version changes with its labels too. */
export interface StoredBatch extends NamedObject {
  readonly labels?: NamedObject;
}

function withLabels(batch: NamedObject, labels: NamedObject | undefined): StoredBatch {
  return labels ? { ...batch, labels, version: `${batch.version} ${labels.version}` } : batch;
}

export async function statBatch(
  store: Store,
  dataset: string,
  file: string,
): Promise<StoredBatch | undefined> {
  const [batch, labels] = await Promise.all(
    [file, labelsNameOf(file)].map(async (name) => {
      const object = await store.stat(keys.batch(dataset, name));
      return object && { ...object, name };
    }),
  );
  return batch && withLabels(batch, labels);
}

export async function readStoredBatches(store: Store, stored: readonly StoredBatch[]): Promise<Batch[]> {
  const batches: Batch[] = [];
  for (const batch of stored) {
    const [file] = await readFiles(store, [batch]);
    const [labels] = await readFiles(store, batch.labels ? [batch.labels] : []);
    if (file) batches.push({ ...file, ...(labels && { labels }) });
  }
  return batches;
}

export function digestOfBatch({ bytes, labels }: Batch): string {
  return hashOf(labels ? [bytes, labels.bytes] : [bytes]);
}

/** The receipt for this very content of a batch, if it has one. A copy of the store has other versions of all. */
export async function receiptFor(
  store: Store,
  dataset: string,
  batch: StoredBatch,
): Promise<BatchReceipt | undefined> {
  const receipt = await readRecord<BatchReceipt>(store, keys.batchReceipt(dataset, batch.name)).catch(
    unlessDamaged,
  );
  if (!receipt || receipt.version === batch.version) return receipt;
  if (receipt.digest === undefined) return isCopyOf(receipt.version, batch) ? receipt : undefined;
  if (Math.max(batch.size, batch.labels?.size ?? 0) > MAX_FILE_BYTES) return undefined;
  const [content] = await readStoredBatches(store, [batch]);
  return content && digestOfBatch(content) === receipt.digest ? receipt : undefined;
}

/** A receipt of format 1 has no digest. In a folder its version is the file's inode, size and time. */
function isCopyOf(version: string, { size, modified, labels }: StoredBatch): boolean {
  const [, oldSize, oldTime] = version.split("-").map(Number);
  return !labels && oldSize === size && Math.abs(oldTime - modified) < TIME_GRAIN_MILLISECONDS;
}

export async function batchesWithReceipts(
  store: Store,
  dataset: string,
): Promise<{ batch: StoredBatch; receipt?: BatchReceipt }[]> {
  const objects = await listNamed(store, areaPrefix("batches", dataset));
  const byName = new Map(objects.map((object) => [object.name, object]));
  const batches = objects
    .filter(({ name }) => isBatchPath(name))
    .map((batch) => withLabels(batch, byName.get(labelsNameOf(batch.name))));
  return pLimit(CONCURRENT_READS).map(batches, async (batch) => ({
    batch,
    receipt: await receiptFor(store, dataset, batch),
  }));
}

export async function waitingBatches(store: Store, dataset: string): Promise<StoredBatch[]> {
  return (await batchesWithReceipts(store, dataset)).flatMap(({ batch, receipt }) => (receipt ? [] : batch));
}

/** Oldest first. A batch that could not be answered is not learned from either. */
export async function learnableBatches(store: Store, dataset: string): Promise<StoredBatch[]> {
  const sound = (await batchesWithReceipts(store, dataset)).flatMap(({ batch, receipt }) =>
    receipt?.failed || receipt?.setAside ? [] : batch,
  );
  let room = MAX_LEARNED_BYTES;
  const fitting = sound
    .sort((a, b) => b.modified - a.modified)
    .filter((batch) => {
      const size = batch.size + (batch.labels?.size ?? 0);
      if (size > room) return false;
      room -= size;
      return true;
    });
  return fitting.reverse();
}

/** Keeps the batches that are there now, and their results, out of later training. */
export async function setBatchesAside(store: Store, dataset: string): Promise<void> {
  for (const { batch, receipt } of await batchesWithReceipts(store, dataset)) {
    if (receipt)
      await store.put(keys.batchReceipt(dataset, batch.name), recordBytes({ ...receipt, setAside: true }));
  }
}
