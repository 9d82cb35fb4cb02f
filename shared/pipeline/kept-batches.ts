import { type ErrorDetails, InputError, quote } from "../contracts/errors.ts";
import type { Batch, SourceFile } from "../contracts/files.ts";
import type { Store } from "../storage/store.ts";
import { sharesMostRows } from "../tables/overlap.ts";
import { batchesWithReceipts, statBatch } from "./batch-receipts.ts";
import { requireDataset } from "./inspection.ts";
import { keys } from "./keys.ts";
import { checkBatchPath, labelsNameOf } from "./names.ts";
import type { BatchView } from "./schemas.ts";
import { readRecord, unlessDamaged } from "./stored.ts";

/** Stores a batch under its name, in place of any that has it. Labels that it had stay, unless it brings its own. */
export async function putBatch(store: Store, dataset: string, { name, bytes, labels }: Batch): Promise<void> {
  const key = keys.batch(dataset, checkBatchPath(name));
  await requireDataset(store, dataset);
  // Labels first, so that the batch is never answered without them.
  if (labels) await store.put(keys.batch(dataset, labelsNameOf(name)), labels.bytes);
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
  await store.put(keys.batch(dataset, labelsNameOf(file)), labels.bytes);
}

function noSuchBatch(dataset: string, file: string): InputError {
  return new InputError("no-such-file", `${quote(dataset)} has no such batch.`, { file });
}

export async function getBatch(store: Store, dataset: string, name: string): Promise<Batch> {
  const bytes = await store.get(keys.batch(dataset, checkBatchPath(name)));
  if (!bytes) throw noSuchBatch(dataset, name);
  const labels = await store.get(keys.batch(dataset, labelsNameOf(name)));
  return { name, bytes, ...(labels && { labels: { name: labelsNameOf(name), bytes: labels } }) };
}

/** Removes a batch with its labels and its result. */
export async function removeBatch(store: Store, dataset: string, file: string): Promise<void> {
  if (!(await statBatch(store, dataset, checkBatchPath(file)))) throw noSuchBatch(dataset, file);
  // The batch goes last, so that a removal that was cut short can be repeated.
  const outputs = [keys.batchResult, keys.batchError, keys.batchReceipt].map((key) => key(dataset, file));
  await store.delete([...outputs, keys.batch(dataset, labelsNameOf(file))]);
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
