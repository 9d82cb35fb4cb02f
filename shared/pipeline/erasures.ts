import { randomUUID } from "node:crypto";
import type { Store } from "../storage/store.ts";
import { keys } from "./keys.ts";
import { CHECKS } from "./model-files.ts";
import { ownObjects } from "./own-objects.ts";
import { releaseOfRun } from "./releases.ts";
import { isStillStored } from "./runs.ts";
import type { NamedObject } from "./snapshot.ts";
import { hashOf, readRecord, recordBytes, unlessDamaged } from "./stored.ts";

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

export const hasErasureMark = (token: string, mark: string): boolean =>
  token.startsWith(mark, token.indexOf("-") + 1);

/** Removes what work that was under way wrote after a student was forgotten. */
export async function removeUnmarkedWork(store: Store, dataset: string): Promise<void> {
  if (!(await store.stat(keys.erasureMark(dataset)))) return;
  // Listed before the mark is read, so that none of them has a later mark.
  const [work, models] = await Promise.all([
    ownObjects(store, "work", dataset),
    ownObjects(store, "models", dataset),
  ]);
  const [mark, marked] = [await erasureMark(store, dataset), await store.stat(keys.erasureMark(dataset))];
  const runOf = ({ name }: NamedObject) => ({
    dataset,
    token: name.split("/")[0],
    run: Number.parseInt(name, 10),
  });
  const unwanted: string[] = [];
  for (const object of work.filter(({ name }) => !hasErasureMark(name, mark))) {
    if (object.key !== keys.snapshot(runOf(object)) || !(await isStillStored(store, runOf(object))))
      unwanted.push(object.key);
  }
  for (const object of models.filter(({ name }) => !hasErasureMark(name, mark))) {
    const isLate = object.key.endsWith(CHECKS) && marked !== undefined && object.modified >= marked.modified;
    if (isLate && !(await releaseOfRun(store, dataset, runOf(object).run))) unwanted.push(object.key);
  }
  if (unwanted.length > 0) await store.delete(unwanted);
}
