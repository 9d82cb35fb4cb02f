import { existsSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { dirname, relative, resolve } from "node:path";
import { InputError, quote, quoteList } from "../../shared/contracts/errors.ts";
import type { Notice, SourceFile } from "../../shared/contracts/files.ts";
import { setBatchesAside } from "../../shared/pipeline/batch-receipts.ts";
import { checkNameIsOwn } from "../../shared/pipeline/datasets.ts";
import { erasureMark } from "../../shared/pipeline/erasures.ts";
import { AREAS, keys } from "../../shared/pipeline/keys.ts";
import { MAIN_TABLES, roleOf, SETTINGS, tableOf } from "../../shared/pipeline/kinds.ts";
import { lastPlan } from "../../shared/pipeline/runs.ts";
import { listDatasetFiles, type NamedObject, readFiles } from "../../shared/pipeline/snapshot.ts";
import { hashOf, readRecord, recordBytes, unlessDamaged } from "../../shared/pipeline/stored.ts";
import type { Store } from "../../shared/storage/store.ts";
import { sharesMostRows } from "../../shared/tables/overlap.ts";
import { isBucket } from "./location.ts";

/** The folder that a dataset was trained from. */
interface Origin {
  readonly folder: string;
  /** From the store, which stays true when both are moved or copied together. */
  readonly fromStore?: string;
  /** What it held. Absent until it is trained by a version that keeps these. */
  readonly copies?: readonly Copy[];
}

/** One of the folder's tables, and the dataset's erasure mark when it was first seen with this content. */
interface Copy {
  readonly table: string;
  readonly digest: string;
  readonly mark: string;
}

export interface Claim {
  readonly location: string;
  readonly dataset: string;
  readonly folder: string;
  readonly files: readonly SourceFile[];
  readonly replace?: boolean;
}

export interface Claimed {
  /** The files to train on. */
  readonly files: readonly SourceFile[];
  readonly notices: readonly Notice[];
  /** For when the files have passed: records whose the dataset is, or refuses a folder that would replace another's. */
  accept(): Promise<void>;
}

/** Works out whether the dataset is this folder's, and what it has gained in the store meanwhile. */
export async function claimDataset(store: Store, claim: Claim): Promise<Claimed> {
  const { dataset, files, replace } = claim;
  await checkNameIsOwn(store, dataset);
  const place = await placeOf(store, claim);
  const earlier = await readRecord<Origin>(store, keys.origin(dataset)).catch(unlessDamaged);
  const isSame =
    earlier &&
    (earlier.folder === place.folder ||
      (place.fromStore !== undefined && earlier.fromStore === place.fromStore));
  // A folder that was moved, or a dataset that was uploaded, is known by its rows.
  const takesOver =
    !isSame && (await replacesOthers(store, dataset, earlier && existsSync(earlier.folder) ? [] : files));
  const { copies, ...merged } = await mergeWithStore(
    store,
    claim,
    replace || takesOver ? undefined : earlier?.copies,
  );
  return {
    ...merged,
    async accept() {
      if (takesOver && !replace) {
        throw new InputError(
          "name-taken",
          `${quote(dataset)} already holds ${earlier ? `the files of ${earlier.folder}` : "other files"}. ` +
            "Give this folder a name of its own with --name, or let it take that dataset's place with --replace.",
        );
      }
      if (takesOver) await setBatchesAside(store, dataset);
      await store.put(keys.origin(dataset), recordBytes({ ...place, copies }));
    },
  };
}

async function placeOf(store: Store, { location, dataset, folder: given }: Claim): Promise<Origin> {
  const folder = await realpath(given);
  const root = isBucket(location) ? undefined : await realpath(location).catch(() => resolve(location));
  const isInStore = AREAS.some((area) => root && dirname(folder) === resolve(root, area));
  if (isInStore && !(await lastPlan(store, dataset))) {
    const problem =
      "The store keeps its own copies here, and deletes them with the dataset. Move the folder, or choose another --store.";
    throw new InputError("bad-path", problem, { file: given });
  }
  return { folder, fromStore: root && relative(root, folder) };
}

/**
 * The folder's files win, with two exceptions. A table that never came from it, such as the answers to a test by
 * link, stays. And one that is as it was before a student was forgotten would bring them back.
 */
async function mergeWithStore(
  store: Store,
  { dataset, files }: Claim,
  earlier: readonly Copy[] | undefined,
): Promise<Omit<Claimed, "accept"> & { copies: Copy[] }> {
  const mark = await erasureMark(store, dataset);
  const copies = files.map(({ name, bytes }) => {
    const [table, digest] = [tableOf(name) ?? name, hashOf([bytes])];
    return earlier?.find((copy) => copy.table === table && copy.digest === digest) ?? { table, digest, mark };
  });
  const stays = ({ name }: NamedObject): boolean => {
    const table = tableOf(name);
    if (!earlier || table === SETTINGS) return false;
    const copy = copies.find((each) => each.table === table);
    return copy ? copy.mark !== mark : !earlier.some((each) => each.table === table);
  };
  const kept = (await readFiles(store, (await listDatasetFiles(store, dataset)).filter(stays))).filter(
    ({ name, bytes }) => !files.some((own) => own.name === name && Buffer.compare(own.bytes, bytes) === 0),
  );
  const message =
    `The store's ${quoteList(kept.map(({ name }) => name))} will be used, having been added there or had a student ` +
    "forgotten since this folder was trained. To train on the folder alone, add --replace.";
  return {
    files: [...files.filter((own) => !kept.some(({ name }) => tableOf(name) === tableOf(own.name))), ...kept],
    notices: kept.length > 0 ? [{ code: "stored-tables-kept", message }] : [],
    copies,
  };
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
