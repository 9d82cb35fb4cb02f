import { quote } from "../contracts/errors.ts";
import type { Batch } from "../contracts/files.ts";
import type { ForeignBatch } from "../contracts/trainer.ts";
import type { Store } from "../storage/store.ts";
import { digestOfBatch } from "./batch-receipts.ts";
import type { Plan, Work } from "./records.ts";
import { readOutcome } from "./runs.ts";
import { fingerprintOf, type Snapshot } from "./snapshot.ts";

/** What a run's batches add to the live release's, and which one is to answer for a worse model. */
export function newBatchesOf(
  { files, batches }: Snapshot,
  live: Snapshot | undefined,
  leastAlike: readonly string[] = [],
): Pick<Work, "newBatches" | "suspect"> {
  const known = new Set(live?.batches.map(digestOfBatch));
  const added = batches.filter((batch) => !known.has(digestOfBatch(batch)));
  const newBatches = added.map(({ name }) => name);
  // Changed tables, or a batch that is gone, could be the cause just as well.
  const isOnlyChange =
    live !== undefined &&
    fingerprintOf(live.files) === fingerprintOf(files) &&
    live.batches.every((old) => batches.some(({ name }) => name === old.name));
  const name = added.length === 1 ? newBatches[0] : leastAlike.find((each) => newBatches.includes(each));
  const suspect = isOnlyChange ? added.find((batch) => batch.name === name) : undefined;
  return { newBatches, suspect: suspect && { name: suspect.name, digest: digestOfBatch(suspect) } };
}

/**
 * The digests of the batches that have made a model of these files worse. Left in, one would hold back every later
 * batch, until enough of those hid its harm from the gate.
 */
export async function harmfulBatches(store: Store, last: Plan | undefined): Promise<readonly string[]> {
  if (!last || "refusal" in last) return [];
  const outcome = await readOutcome(store, last);
  const blamed = outcome?.state === "withheld" && outcome.batch !== undefined ? last.suspect : undefined;
  return [...(last.harmful ?? []), ...(blamed ? [blamed.digest] : [])];
}

export function asForeign({ name }: Batch): ForeignBatch {
  const message = `The batch ${quote(name)} is not learned from, because it made the model worse. Correct it, remove it with the batches command, or train it as a dataset of its own.`;
  return { name, message };
}
