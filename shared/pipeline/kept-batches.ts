import { type ErrorDetails, InputError, quote } from "../contracts/errors.ts";
import type { Batch, SourceFile } from "../contracts/files.ts";
import type { Store } from "../storage/store.ts";
import { sharesMostRows } from "../tables/overlap.ts";
import { batchesWithReceipts, readStoredBatches, statBatch } from "./batch-receipts.ts";
import { requireDataset } from "./inspection.ts";
import { keys } from "./keys.ts";
import { COMPANIONS, checkBatchPath, companionName } from "./names.ts";
import type { BatchView } from "./schemas.ts";
import { readRecord, unlessDamaged } from "./stored.ts";

/** Stores a batch under its name, in place of any that has it. Labels that it had stay, unless it brings its own. */
export async function putBatch(
  store: Store,
  dataset: string,
  { name, bytes, labels, reading }: Batch,
): Promise<void> {
  const key = keys.batch(dataset, checkBatchPath(name));
  await requireDataset(store, dataset);
  // Its companions first, so that the batch is never answered without them.
  if (labels) await putBatchLabels(store, dataset, name, labels);
  const readingKey = keys.batch(dataset, companionName(name, "reading"));
  await (reading ? store.put(readingKey, reading.bytes) : store.delete([readingKey]));
  // A batch that is stored on purpose is answered anew, and learned from even if it was set aside.
  await store.delete([keys.batchReceipt(dataset, name)]);
  await store.put(key, bytes);
}

/**
 * Stores a file as a batch, and gives its name there. Every week's download may be called the same, so it
 * replaces a batch only when it is a corrected copy of it, and is otherwise numbered.
 */
export async function keepBatch(store: Store, dataset: string, batch: Batch): Promise<string> {
  for (let copy = 1; ; copy++) {
    const name = copy === 1 ? batch.name : batch.name.replace(/(\.[^.]*)?$/, ` (${copy})$1`);
    const bytes = await store.get(keys.batch(dataset, checkBatchPath(name)));
    if (bytes && !(await sharesMostRows({ name, bytes }, batch))) continue;
    await putBatch(store, dataset, { ...batch, name });
    return name;
  }
}

export async function putBatchLabels(
  store: Store,
  dataset: string,
  file: string,
  labels: SourceFile,
): Promise<void> {
  await store.put(keys.batch(dataset, companionName(file, "labels")), labels.bytes);
}

function noSuchBatch(dataset: string, file: string): InputError {
  return new InputError("no-such-file", `${quote(dataset)} has no such batch.`, { file });
}

export async function getBatch(store: Store, dataset: string, name: string): Promise<Batch> {
  const stored = await statBatch(store, dataset, checkBatchPath(name));
  const [batch] = await readStoredBatches(store, stored ? [stored] : []);
  if (!batch) throw noSuchBatch(dataset, name);
  return batch;
}

/** Removes a batch with its labels and its result. */
export async function removeBatch(store: Store, dataset: string, file: string): Promise<void> {
  if (!(await statBatch(store, dataset, checkBatchPath(file)))) throw noSuchBatch(dataset, file);
  // The batch goes last, so that a removal that was cut short can be repeated.
  const outputs = [keys.batchResult, keys.batchError, keys.batchReceipt].map((key) => key(dataset, file));
  await store.delete([
    ...outputs,
    ...COMPANIONS.map((companion) => keys.batch(dataset, companionName(file, companion))),
  ]);
  await store.delete([keys.batch(dataset, file), ...outputs]);
}

export async function listBatches(store: Store, dataset: string): Promise<BatchView[]> {
  await requireDataset(store, dataset);
  return Promise.all(
    (await batchesWithReceipts(store, dataset)).map(async ({ batch: { name, size, labels }, receipt }) => {
      const failure = receipt?.failed
        ? await readRecord<{ error: ErrorDetails }>(store, keys.batchError(dataset, name)).catch(
            unlessDamaged,
          )
        : undefined;
      const state = !receipt
        ? "waiting"
        : receipt.failed
          ? "failed"
          : receipt.setAside
            ? "set aside"
            : "answered";
      return {
        name,
        size,
        labelled: labels !== undefined,
        state,
        release: receipt?.release,
        error: failure?.error,
      } as const;
    }),
  );
}
