import { randomUUID } from "node:crypto";
import type { Store } from "../storage/store.ts";
import { areaPrefix, keys } from "./keys.ts";
import { isStillStored } from "./runs.ts";
import { deleteUnder, hashOf, readRecord, recordBytes, unlessDamaged } from "./stored.ts";

/**
 * A dataset's mark changes whenever a student is forgotten, and says nothing of who. A run's token begins with the
 * mark under which its files were read, so work that may still hold the student can be told from the rest.
 */
export async function erasureMark(store: Store, dataset: string): Promise<string> {
  return (
    (await readRecord<{ mark: string }>(store, keys.erasureMark(dataset)).catch(unlessDamaged))?.mark ?? ""
  );
}

const MARK_LENGTH = 8;

export async function markErasure(store: Store, dataset: string): Promise<string> {
  const mark = randomUUID().slice(0, MARK_LENGTH);
  await store.put(keys.erasureMark(dataset), recordBytes({ mark }));
  return mark;
}

export function tokenOf(run: number, mark: string, inputs: readonly string[]): string {
  return `${run}-${mark}${hashOf(inputs).slice(mark.length)}`;
}

export const bearsMark = (token: string, mark: string): boolean =>
  token.startsWith(mark, token.indexOf("-") + 1);

/** Removes the work of runs that never began because a student was forgotten while they were being prepared. */
export async function removeUnmarkedWork(store: Store, dataset: string): Promise<void> {
  if (!(await store.stat(keys.erasureMark(dataset)))) return;
  // The folders are listed first, so that none of them has a later mark than the one that is read.
  const tokens = (await store.folders(areaPrefix("work", dataset))).filter((token) =>
    /^\d+-[0-9a-f]{20}$/.test(token),
  );
  const mark = await erasureMark(store, dataset);
  for (const token of tokens.filter((each) => !bearsMark(each, mark))) {
    if (!(await isStillStored(store, { dataset, token, run: Number.parseInt(token, 10) })))
      await deleteUnder(store, keys.work({ dataset, token }));
  }
}
