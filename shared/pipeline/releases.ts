import pLimit from "p-limit";
import { InputError, quote } from "../contracts/errors.ts";
import type { Notice } from "../contracts/files.ts";
import type { Store } from "../storage/store.ts";
import { areaPrefix, keys } from "./keys.ts";
import { checkModelFiles } from "./model-files.ts";
import type { Release } from "./records.ts";
import { hasFiles, recordNumbers } from "./snapshot.ts";
import { damaged, readRecord, recordBytes, unlessDamaged } from "./stored.ts";

const CONCURRENT_READS = 16;

/** Highest first. */
export async function releaseNumbers(store: Store, dataset: string): Promise<number[]> {
  return recordNumbers(store, areaPrefix("releases", dataset));
}

export function readRelease(store: Store, dataset: string, number: number): Promise<Release | undefined> {
  return readRecord(store, keys.release(dataset, number));
}

export async function liveRelease(store: Store, dataset: string): Promise<Release | undefined> {
  const [highest] = await releaseNumbers(store, dataset);
  return highest === undefined ? undefined : readRelease(store, dataset, highest);
}

/** The live release or, where its record is damaged, the newest that can be read. It is for repairs, and never answers. */
export async function newestReadableRelease(
  store: Store,
  dataset: string,
  numbers?: readonly number[],
): Promise<Release | undefined> {
  for (const number of numbers ?? (await releaseNumbers(store, dataset))) {
    const release = await readRelease(store, dataset, number).catch(unlessDamaged);
    if (release) return release;
  }
  return undefined;
}

/** Oldest first, without those whose records are damaged. */
export async function allReleases(store: Store, dataset: string): Promise<Release[]> {
  const numbers = (await releaseNumbers(store, dataset)).reverse();
  const releases = await pLimit(CONCURRENT_READS).map(numbers, (number) =>
    readRelease(store, dataset, number).catch(unlessDamaged),
  );
  return releases.filter((release) => release !== undefined);
}

/** What is wrong with each record that `allReleases` leaves out. */
export async function damagedReleases(
  store: Store,
  dataset: string,
  sound: readonly { number: number }[],
): Promise<Notice[]> {
  const numbers = (await releaseNumbers(store, dataset)).filter(
    (number) => !sound.some((release) => release.number === number),
  );
  return numbers
    .map((number) => damaged(keys.release(dataset, number)))
    .map(({ code, message }) => ({ code, message }));
}

export function unknownDataset(dataset: string): InputError {
  return new InputError(
    "unknown-dataset",
    `There is no dataset ${quote(dataset)} in this store. Train it first.`,
  );
}

/** The numbered release, or else the live one. */
export async function requireRelease(store: Store, dataset: string, number?: number): Promise<Release> {
  const release = await (number === undefined
    ? liveRelease(store, dataset)
    : readRelease(store, dataset, number));
  if (release) return release;
  const [highest] = await releaseNumbers(store, dataset);
  if (highest !== undefined) {
    throw new InputError(
      "unknown-release",
      `${quote(dataset)} has releases 1 to ${highest}, and no release ${number}.`,
    );
  }
  if (!(await hasFiles(store, dataset))) throw unknownDataset(dataset);
  throw new InputError("no-release", `${quote(dataset)} has no release yet. Inspect it to see why.`);
}

/** The release that a run made, if it made one. Runs are released in order, so the search stops early. */
export async function releaseOfRun(store: Store, dataset: string, run: number): Promise<Release | undefined> {
  for (const number of await releaseNumbers(store, dataset)) {
    const release = await readRelease(store, dataset, number).catch(unlessDamaged);
    if (!release) continue;
    if (release.newestRun < run) return undefined;
    if (release.run === run && release.restores === undefined) return release;
  }
  return undefined;
}

/** Makes a run's model live, at most once. Gives nothing when a newer run was released first. */
export async function appendRelease(
  store: Store,
  draft: Omit<Release, "number" | "newestRun">,
): Promise<Release | undefined> {
  for (;;) {
    const numbers = await releaseNumbers(store, draft.dataset);
    const live = await newestReadableRelease(store, draft.dataset, numbers);
    if (live && live.newestRun >= draft.run) return releaseOfRun(store, draft.dataset, draft.run);
    const release = { ...draft, number: (numbers[0] ?? 0) + 1, newestRun: draft.run };
    if (await store.create(keys.release(draft.dataset, release.number), recordBytes(release))) return release;
  }
}

/** Appends a release that restores an earlier model: by default, the one that the live model replaced. */
export async function rollBack(store: Store, dataset: string, now: Date, to?: number): Promise<Release> {
  const numbers = await releaseNumbers(store, dataset);
  const live =
    (await newestReadableRelease(store, dataset, numbers)) ?? (await requireRelease(store, dataset));
  const highest = Math.max(numbers[0] ?? 0, live.number);
  const before = live.number === highest ? (live.restores ?? highest) : highest;
  const target =
    to === undefined
      ? await lastWholeBefore(store, dataset, before)
      : await requireRelease(store, dataset, to);
  if (to !== undefined) await checkModelFiles(store, target);
  const release: Release = {
    ...target,
    number: highest + 1,
    newestRun: live.newestRun,
    restores: target.restores ?? target.number,
    createdAt: now.toISOString(),
  };
  const key = keys.release(dataset, release.number);
  if (await store.create(key, recordBytes(release))) {
    if (await store.stat(keys.plan(dataset, release.run))) return release;
    // The dataset was deleted meanwhile, and the model with it.
    await store.delete([key]);
    throw unknownDataset(dataset);
  }
  // A write that succeeded but was retried reports a conflict with itself.
  const winner = await requireRelease(store, dataset, release.number);
  if (winner.restores === release.restores) return winner;
  throw new InputError(
    "conflict",
    `Release ${release.number} went live just now. Look at it, then roll back again.`,
  );
}

async function lastWholeBefore(store: Store, dataset: string, before: number): Promise<Release> {
  for (let number = before - 1; number > 0; number--) {
    const release = await readRelease(store, dataset, number).catch(unlessDamaged);
    if (release && (await checkModelFiles(store, release).catch(unlessDamaged))) return release;
  }
  const model =
    before > 1 ? "undamaged earlier model to go back to. Train it again" : "earlier model to go back to";
  throw new InputError("no-earlier-release", `${quote(dataset)} has no ${model}.`);
}
