import pLimit from "p-limit";
import type { Store } from "../storage/store.ts";
import { areaPrefix, keys } from "./keys.ts";
import { isBatchPath } from "./names.ts";
import type { BatchReceipt } from "./records.ts";
import { listNamed, type NamedObject } from "./snapshot.ts";
import { readRecord } from "./stored.ts";

const CONCURRENT_READS = 16;

/** Retraining takes the newest batches that fit in this, so that it stays within a Lambda's memory. */
const MAX_LEARNED_BYTES = 100 * 2 ** 20;

/** The receipt for this very version of a batch, if it has one. */
export async function receiptFor(
  store: Store,
  dataset: string,
  batch: NamedObject,
): Promise<BatchReceipt | undefined> {
  const receipt = await readRecord<BatchReceipt>(store, keys.batchReceipt(dataset, batch.name));
  return receipt?.version === batch.version ? receipt : undefined;
}

async function batchesWhere(
  store: Store,
  dataset: string,
  wanted: (receipt: BatchReceipt | undefined) => boolean,
): Promise<NamedObject[]> {
  const batches = (await listNamed(store, areaPrefix("batches", dataset))).filter(({ name }) =>
    isBatchPath(name),
  );
  const receipts = await pLimit(CONCURRENT_READS).map(batches, (batch) => receiptFor(store, dataset, batch));
  return batches.filter((_, index) => wanted(receipts[index]));
}

export function waitingBatches(store: Store, dataset: string): Promise<NamedObject[]> {
  return batchesWhere(store, dataset, (receipt) => receipt === undefined);
}

/** Oldest first. A batch that could not be answered is not learned from either. */
export async function learnableBatches(store: Store, dataset: string): Promise<NamedObject[]> {
  const sound = await batchesWhere(store, dataset, (receipt) => !receipt?.failed);
  let room = MAX_LEARNED_BYTES;
  const fitting = sound
    .sort((a, b) => b.modified - a.modified)
    .filter(({ size }) => {
      if (size > room) return false;
      room -= size;
      return true;
    });
  return fitting.reverse();
}
