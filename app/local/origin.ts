import { existsSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { dirname, relative, resolve } from "node:path";
import { InputError, quote } from "../../shared/contracts/errors.ts";
import type { SourceFile } from "../../shared/contracts/files.ts";
import { setBatchesAside } from "../../shared/pipeline/batch-receipts.ts";
import { checkNameIsOwn } from "../../shared/pipeline/datasets.ts";
import { AREAS, keys } from "../../shared/pipeline/keys.ts";
import { MAIN_TABLES, roleOf, tableOf } from "../../shared/pipeline/kinds.ts";
import { lastPlan } from "../../shared/pipeline/runs.ts";
import { listDatasetFiles, readFiles } from "../../shared/pipeline/snapshot.ts";
import { readRecord, recordBytes, unlessDamaged } from "../../shared/pipeline/stored.ts";
import type { Store } from "../../shared/storage/store.ts";
import { sharesMostRows } from "../../shared/tables/overlap.ts";
import { isBucket } from "./location.ts";

/** The folder that a dataset was trained from. */
interface Origin {
  readonly folder: string;
  /** From the store, which stays true when both are moved or copied together. */
  readonly fromStore?: string;
}

export interface Claim {
  readonly location: string;
  readonly dataset: string;
  readonly folder: string;
  readonly files: readonly SourceFile[];
  readonly replace?: boolean;
}

/** Records whose the dataset is, and refuses a folder that would replace another's. */
export async function claimDataset(store: Store, claim: Claim): Promise<void> {
  const { location, dataset, files, replace } = claim;
  await checkNameIsOwn(store, dataset);
  const folder = await realpath(claim.folder);
  const root = isBucket(location) ? undefined : await realpath(location).catch(() => resolve(location));
  const origin: Origin = { folder, fromStore: root && relative(root, folder) };
  const isInStore = AREAS.some((area) => root && dirname(folder) === resolve(root, area));
  if (isInStore && !(await lastPlan(store, dataset))) {
    const problem =
      "The store keeps its own copies here, and deletes them with the dataset. Move the folder, or choose another --store.";
    throw new InputError("bad-path", problem, { file: claim.folder });
  }
  const earlier = await readRecord<Origin>(store, keys.origin(dataset)).catch(unlessDamaged);
  const isSame =
    earlier && (earlier.folder === folder || (root !== undefined && earlier.fromStore === origin.fromStore));
  // A folder that was moved, or a dataset that was uploaded, is known by its rows.
  const takesOver =
    !isSame && (await replacesOthers(store, dataset, earlier && existsSync(earlier.folder) ? [] : files));
  if (takesOver && !replace) {
    throw new InputError(
      "name-taken",
      `${quote(dataset)} already holds ${earlier ? `the files of ${earlier.folder}` : "other files"}. ` +
        "Give this folder a name of its own with --name, or let it take that dataset's place with --replace.",
    );
  }
  if (takesOver) await setBatchesAside(store, dataset);
  await store.put(keys.origin(dataset), recordBytes(origin));
}

/** Whether the dataset has a main table of which these files hold no corrected copy. */
async function replacesOthers(store: Store, dataset: string, files: readonly SourceFile[]): Promise<boolean> {
  const objects = (await listDatasetFiles(store, dataset)).filter(({ name }) =>
    MAIN_TABLES.includes(roleOf(name) ?? ""),
  );
  for (const stored of await readFiles(store, objects)) {
    const own = files.find(({ name }) => tableOf(name) === tableOf(stored.name));
    if (!own || !(await sharesMostRows(stored, own))) return true;
  }
  return false;
}
