import pLimit from "p-limit";
import type { Batch, SourceFile } from "../contracts/files.ts";
import type { Store } from "../storage/store.ts";
import { MAX_FILE_BYTES } from "../tables/limits.ts";
import { areaPrefix, keys } from "./keys.ts";
import { COMPANIONS, type Companion, companionName, isBatchPath } from "./names.ts";
import type { BatchReceipt } from "./records.ts";
import { listNamed, type NamedObject, readFiles } from "./snapshot.ts";
import { hashOf, readRecord, recordBytes, unlessDamaged } from "./stored.ts";

const CONCURRENT_READS = 16;

/** Retraining takes the newest batches that fit in this, so that it stays within a Lambda's memory. */
const MAX_LEARNED_BYTES = 100 * 2 ** 20;

/** Some copying tools and file systems keep times only to this. */
const TIME_GRAIN_MILLISECONDS = 2000;

/** A batch as it is listed. Its version changes with its companions too. */
export type StoredBatch = NamedObject & { readonly [Name in Companion]?: NamedObject };

function withCompanions(batch: NamedObject, find: (name: string) => NamedObject | undefined): StoredBatch {
  const [labels, reading] = [
    find(companionName(batch.name, "labels")),
    find(companionName(batch.name, "reading")),
  ];
  const version = [batch, labels, reading].flatMap((object) => object?.version ?? []).join(" ");
  return { ...batch, version, labels, reading };
}

const sizeOf = (batch: StoredBatch): number =>
  batch.size + (batch.labels?.size ?? 0) + (batch.reading?.size ?? 0);

export async function statBatch(
  store: Store,
  dataset: string,
  file: string,
): Promise<StoredBatch | undefined> {
  const objects = await Promise.all(
    [file, ...COMPANIONS.map((companion) => companionName(file, companion))].map(async (name) => {
      const object = await store.stat(keys.batch(dataset, name));
      return object && { ...object, name };
    }),
  );
  const [batch] = objects;
  return batch && withCompanions(batch, (name) => objects.find((object) => object?.name === name));
}

export async function readStoredBatches(store: Store, stored: readonly StoredBatch[]): Promise<Batch[]> {
  const read = async (object?: NamedObject): Promise<SourceFile | undefined> =>
    object && (await readFiles(store, [object]))[0];
  const batches: Batch[] = [];
  for (const batch of stored) {
    const [file, labels, reading] = [await read(batch), await read(batch.labels), await read(batch.reading)];
    if (file) batches.push({ ...file, ...(labels && { labels }), ...(reading && { reading }) });
  }
  return batches;
}

export function digestOfBatch({ bytes, labels, reading }: Batch): string {
  return hashOf([bytes, labels?.bytes, reading?.bytes].filter((part) => part !== undefined));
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
  if ([batch, batch.labels, batch.reading].some((object) => object && object.size > MAX_FILE_BYTES))
    return undefined;
  const [content] = await readStoredBatches(store, [batch]);
  return content && digestOfBatch(content) === receipt.digest ? receipt : undefined;
}

/** A receipt of format 1 has no digest. In a folder its version is the file's inode, size and time. */
function isCopyOf(version: string, { size, modified, labels, reading }: StoredBatch): boolean {
  const [, oldSize, oldTime] = version.split("-").map(Number);
  return !labels && !reading && oldSize === size && Math.abs(oldTime - modified) < TIME_GRAIN_MILLISECONDS;
}

export async function batchesWithReceipts(
  store: Store,
  dataset: string,
): Promise<{ batch: StoredBatch; receipt?: BatchReceipt }[]> {
  const objects = await listNamed(store, areaPrefix("batches", dataset));
  const byName = new Map(objects.map((object) => [object.name, object]));
  const batches = objects
    .filter(({ name }) => isBatchPath(name))
    .map((batch) => withCompanions(batch, (name) => byName.get(name)));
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
      const size = sizeOf(batch);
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
