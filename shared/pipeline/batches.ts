import { type ErrorDetails, InputError } from "../contracts/errors.ts";
import type { Store } from "../storage/store.ts";
import { csvChunks } from "../tables/write.ts";
import {
  digestOfBatch,
  readStoredBatches,
  receiptFor,
  type StoredBatch,
  statBatch,
  waitingBatches,
} from "./batch-receipts.ts";
import { keys } from "./keys.ts";
import type { BatchMessage } from "./messages.ts";
import type { ModelCache } from "./model-cache.ts";
import type { BatchReceipt, Release } from "./records.ts";
import { liveRelease, releaseNumbers } from "./releases.ts";
import { batchQuery, replyWith } from "./replies.ts";
import type { Services } from "./services.ts";
import { isDamage, publicBytes, recordBytes } from "./stored.ts";

type Receipt = Omit<BatchReceipt, "version">;

/** Answers one batch, or sends a message for each that waits. Before any release, batches just wait. */
export async function replyToBatches(
  services: Services,
  models: ModelCache,
  message: BatchMessage,
  isRetry = false,
): Promise<void> {
  const { dataset, file } = message;
  if (file === undefined) return sendWaitingBatches(services, dataset);
  try {
    await replyToOne(services, models, { dataset, file }, isRetry);
  } catch (error) {
    if (!isDamage(error)) throw error;
    // The batch is not at fault, so it waits for the release that repairs the model.
    services.log("batch-failed", { dataset, code: error.code });
  }
}

async function replyToOne(
  services: Services,
  models: ModelCache,
  { dataset, file }: Required<BatchMessage>,
  isRetry: boolean,
): Promise<void> {
  // Read afresh: a cached "no release" would leave a batch waiting after the release's own sweep.
  const release = await liveRelease(services.store, dataset);
  if (!release) return removeIfDeleted(services.store, dataset, file);
  // The delivery that failed may have just written an older version's result, so a receipt proves nothing.
  if (isRetry) await services.store.delete([keys.batchReceipt(dataset, file)]);
  await settleBatch(services, dataset, file, (batch) => replyToBatch(services, models, release, batch));
}

const hasRelease = async (store: Store, dataset: string): Promise<boolean> =>
  (await releaseNumbers(store, dataset)).length > 0;

export async function sendWaitingBatches({ store, queues }: Services, dataset: string): Promise<void> {
  const waiting = (await hasRelease(store, dataset)) ? await waitingBatches(store, dataset) : [];
  if (waiting.length > 0) await queues.batches.send(waiting.map(({ name }) => ({ dataset, file: name })));
}

/** Gives a batch that could not be processed its error file. */
export function failBatch(
  services: Services,
  dataset: string,
  file: string,
  error: ErrorDetails,
): Promise<void> {
  return settleBatch(services, dataset, file, () => writeError(services, dataset, file, error));
}

async function settleBatch(
  { store }: Services,
  dataset: string,
  file: string,
  respond: (batch: StoredBatch) => Promise<Receipt>,
): Promise<void> {
  const receiptKey = keys.batchReceipt(dataset, file);
  let object = await statBatch(store, dataset, file);
  const hasReceipt = object && (await receiptFor(store, dataset, object));
  if (hasReceipt && (await hasOneOutput(store, dataset, file))) return;
  while (object) {
    const { version } = object;
    const receipt = await respond(object);
    // The receipt follows the result, so a crash between them means answering again, not never.
    await store.put(receiptKey, recordBytes({ version, ...receipt }));
    // A newer version may have been answered meanwhile, and its result just overwritten with this one.
    object = await statBatch(store, dataset, file);
    if (object?.version === version && (await hasOneOutput(store, dataset, file))) return;
  }
  await removeIfDeleted(store, dataset, file);
}

/** A handler that answers a batch and one that gives it up can each delete what the other wrote. */
async function hasOneOutput(store: Store, dataset: string, file: string): Promise<boolean> {
  const outputs = [keys.batchResult, keys.batchError].map((key) => store.stat(key(dataset, file)));
  return (await Promise.all(outputs)).filter(Boolean).length === 1;
}

/** A result that was written while its dataset was being deleted must not outlive it. */
async function removeIfDeleted(store: Store, dataset: string, file: string): Promise<void> {
  if ((await store.stat(keys.batch(dataset, file))) || (await hasRelease(store, dataset))) return;
  await store.delete([keys.batchResult, keys.batchError, keys.batchReceipt].map((key) => key(dataset, file)));
}

async function replyToBatch(
  services: Services,
  models: ModelCache,
  release: Release,
  batch: StoredBatch,
): Promise<Receipt> {
  const { store, log } = services;
  const { dataset, number } = release;
  let digest: string | undefined;
  try {
    const [file] = await readStoredBatches(store, [batch]);
    if (!file) return { failed: true, notices: [] };
    digest = digestOfBatch(file);
    const { sheet, notices } = await replyWith(models, release, batchQuery(file));
    await store.put(keys.batchResult(dataset, batch.name), csvChunks(sheet));
    await store.delete([keys.batchError(dataset, batch.name)]);
    log("batch-answered", { dataset, release: number, rows: sheet.rowCount });
    return { digest, release: number, failed: false, notices };
  } catch (error) {
    if (error instanceof InputError)
      return { digest, ...(await writeError(services, dataset, batch.name, error.details)) };
    throw error;
  }
}

async function writeError(
  { store, log }: Services,
  dataset: string,
  file: string,
  error: ErrorDetails,
): Promise<Receipt> {
  await store.put(keys.batchError(dataset, file), publicBytes({ error }));
  // An earlier version's result would pass for this one's.
  await store.delete([keys.batchResult(dataset, file)]);
  log("batch-failed", { dataset, code: error.code });
  return { failed: true, notices: [] };
}
