import { isDeepStrictEqual } from "node:util";
import { InputError, quote } from "../contracts/errors.ts";
import type { Batch, SourceFile } from "../contracts/files.ts";
import { batchesWithReceipts, digestOfBatch, readStoredBatches, statBatch } from "./batch-receipts.ts";
import { checkNameIsOwn, purgeDataset } from "./datasets.ts";
import { hasErasureMark, markErasure } from "./erasures.ts";
import { isAbout, recordWithout, recordWithoutBatch } from "./forget-records.ts";
import { aliasesOf, type ErasedFiles, mentions, type TableEraser, tableEraser } from "./forget-tables.ts";
import { removeBatch } from "./kept-batches.ts";
import { AREAS, areaPrefix, keys } from "./keys.ts";
import { KINDS } from "./kinds.ts";
import { batchNameOf, isBatchPath } from "./names.ts";
import { ownObjects } from "./own-objects.ts";
import { newestReadableRelease, unknownDataset } from "./releases.ts";
import { lastPlan, RESTARTED, readOutcome, recordOutcome } from "./runs.ts";
import type { Services } from "./services.ts";
import { currentFiles, type NamedObject, readFiles, type Snapshot } from "./snapshot.ts";
import {
  blobBytes,
  isDamage,
  publicBytes,
  readBlob,
  readRecord,
  recordBytes,
  unlessDamaged,
} from "./stored.ts";
import { forgetAttempts } from "./taking/records.ts";

export const WHAT_REMAINS =
  "Models that were trained with this student hold no id, name or row of theirs, but their weights and the class's " +
  "statistics still reflect those answers. Training again makes a model without them; earlier releases go only with " +
  "delete. Remove the student from your own files, reports and backups too.";

/** What the steps of one forgetting share. */
interface Sweep {
  readonly services: Services;
  readonly dataset: string;
  readonly id: string;
  readonly erased: ErasedFiles;
  /** The keys that held the student. */
  readonly found: Set<string>;
  /** The batches that held nobody else. */
  readonly ownBatches: Set<string>;
  /** By key, why a file that holds the student could not be rewritten. */
  readonly obstacles: Map<string, string>;
}

/** Erases a student from every file of a dataset, and gives the keys of those that held them. It can be repeated. */
export async function forgetStudent(services: Services, dataset: string, id: string): Promise<string[]> {
  const { store, queues } = services;
  await checkNameIsOwn(store, dataset);
  if (!(await Promise.all(AREAS.map((area) => store.list(areaPrefix(area, dataset))))).flat().length)
    throw unknownDataset(dataset);
  const [found, ownBatches] = [new Set<string>(), new Set<string>()];
  // The id goes last: its rows tell the aliases, so a forgetting that was cut short can be repeated.
  const sweeps = [...(await aliasesOf(id, (await currentFiles(store, dataset)).files())), id].map(
    (each): Sweep => ({
      services,
      dataset,
      id: each,
      erased: new Map(),
      found,
      ownBatches,
      obstacles: new Map(),
    }),
  );
  for (const sweep of sweeps) await sweepAreas(sweep);
  if (found.size > 0) {
    // A run that read the files before they were rewritten sees this mark, or has written all that it will by now.
    const stopped = await dropPreparedData(services, dataset, await markErasure(store, dataset));
    for (const sweep of sweeps) await sweepAreas(sweep);
    if (stopped) await queues.requests.send([{ dataset, reason: "upload" }]);
  }
  await purgeDataset(store, dataset);
  const [obstacle] = sweeps.flatMap(({ obstacles }) => [...obstacles]);
  if (obstacle) {
    const problem = `The student is still in this file, though gone from those that could be rewritten. Correct or remove it, and forget them again. (${obstacle[1]})`;
    throw new InputError("not-erased", problem, { file: obstacle[0] });
  }
  if (found.size > 0) return [...found].sort();
  throw new InputError(
    "unknown-student",
    `No file of ${quote(dataset)} holds a student with the id ${quote(id)}. Give the id as results shows it.`,
  );
}

/** Goes through every area, by what each file is, so that a new area is covered too. */
async function sweepAreas(sweep: Sweep): Promise<void> {
  const {
    services: { store },
    dataset,
    id,
    erased,
  } = sweep;
  const [current, live] = await Promise.all([
    currentFiles(store, dataset),
    newestReadableRelease(store, dataset),
  ]);
  if (live && !KINDS[live.kind].hasStudents)
    throw new InputError("wrong-kind", `${quote(dataset)} is a ${live.kind} dataset, which has no students.`);
  // First, so that no collecting brings the student back. Their keys are known, which spares reading every answer.
  for (const key of await forgetAttempts(store, dataset, id)) sweep.found.add(key);
  const tables = await tableEraser(id, current.files(), erased, live?.kind);
  await sweepBatches(sweep, tables);
  const answered = await batchesWithReceipts(store, dataset);
  for (const area of AREAS.filter((area) => area !== "tests")) {
    for (const object of await ownObjects(store, area, dataset)) {
      const { key, name } = object;
      if (
        area === "batches" &&
        isBatchPath(batchNameOf(name)) &&
        (await store.stat(keys.batch(dataset, batchNameOf(name))))
      )
        continue;
      if (area === "datasets") await sweepTable(sweep, object, tables.datasetFile);
      else if (key.endsWith("/snapshot.bin")) await sweepSnapshot(sweep, key);
      else if (key.endsWith(".json") && area !== "batches") await sweepRecord(sweep, key);
      else if (!/\.(onnx|bin)$/.test(key)) await sweepTable(sweep, object, tables.list);
    }
  }
  await answerAgain(sweep, answered);
}

/** The result of a batch that was being answered may just have been overwritten with an older one. */
async function answerAgain(
  { services, dataset, found }: Sweep,
  before: Awaited<ReturnType<typeof batchesWithReceipts>>,
): Promise<void> {
  const { store, queues } = services;
  for (const { batch, receipt } of before) {
    const outputs = [keys.batchResult, keys.batchError].map((key) => key(dataset, batch.name));
    if (!outputs.some((key) => found.has(key))) continue;
    if (receipt && (await statBatch(store, dataset, batch.name))?.version === batch.version) continue;
    await store.delete(outputs);
    await queues.batches.send([{ dataset, file: batch.name }]);
  }
}

/** Stops the run under way, and removes what runs made of the answers. Says whether a run was stopped. */
async function dropPreparedData(services: Services, dataset: string, mark: string): Promise<boolean> {
  const { store } = services;
  const last = await lastPlan(store, dataset);
  const isUnderWay =
    last !== undefined && !hasErasureMark(last.token, mark) && !(await readOutcome(store, last));
  if (isUnderWay) await recordOutcome(services, last, RESTARTED);
  const made = (await ownObjects(store, "work", dataset)).filter(
    ({ name }) => !hasErasureMark(name, mark) && !name.endsWith("/snapshot.bin"),
  );
  if (made.length > 0) await store.delete(made.map(({ key }) => key));
  return isUnderWay;
}

/** A file that cannot be rewritten must not keep the others from being. */
async function attempt(sweep: Sweep, key: string, action: () => Promise<void>): Promise<void> {
  sweep.obstacles.delete(key);
  await action().catch((error) => {
    if (!(error instanceof InputError)) throw error;
    sweep.obstacles.set(key, error.message);
  });
}

async function replace(
  { services, found }: Sweep,
  key: string,
  bytes: Uint8Array | undefined,
): Promise<void> {
  found.add(key);
  await (bytes ? services.store.put(key, bytes) : services.store.delete([key]));
}

function sweepTable(sweep: Sweep, object: NamedObject, erase: TableEraser["list"]): Promise<void> {
  return attempt(sweep, object.key, async () => {
    const [file] = await readFiles(sweep.services.store, [object]);
    const erased = file && (await erase(file));
    if (erased) await replace(sweep, object.key, erased.bytes);
  });
}

async function sweepBatches(sweep: Sweep, tables: TableEraser): Promise<void> {
  const {
    services: { store },
    dataset,
  } = sweep;
  for (const { batch: stored, receipt } of await batchesWithReceipts(store, dataset)) {
    await attempt(sweep, stored.key, async () => {
      const [batch] = await readStoredBatches(store, [stored]);
      const erased = batch && (await tables.batch(batch));
      if (erased === undefined) return;
      sweep.found.add(stored.key);
      if (erased === null) sweep.ownBatches.add(stored.name);
      if (erased === null) return removeBatch(store, dataset, stored.name);
      // The receipt goes first, so that the classmates keep the results that they were given.
      if (receipt && !receipt.failed)
        await store.put(
          keys.batchReceipt(dataset, stored.name),
          recordBytes({ ...receipt, digest: digestOfBatch(erased) }),
        );
      if (stored.labels && erased.labels) await replace(sweep, stored.labels.key, erased.labels.bytes);
      await replace(sweep, stored.key, erased.bytes);
    });
  }
}

/** A snapshot is only a copy, so one that cannot be rewritten is dropped. */
async function sweepSnapshot(sweep: Sweep, key: string): Promise<void> {
  const { store } = sweep.services;
  const snapshot = await readBlob<Snapshot>(store, key).catch(unlessDamaged);
  if (!snapshot) return store.delete([key]);
  try {
    const tables = await tableEraser(sweep.id, snapshot.files, sweep.erased);
    const files: SourceFile[] = [];
    const batches: Batch[] = [];
    for (const file of snapshot.files)
      files.push({ name: file.name, bytes: ((await tables.datasetFile(file)) ?? file).bytes });
    for (const batch of snapshot.batches) {
      const erased = await tables.batch(batch);
      if (erased === null) sweep.ownBatches.add(batch.name);
      else batches.push(erased ?? batch);
    }
    if (!isDeepStrictEqual({ files, batches }, snapshot))
      await replace(sweep, key, blobBytes({ files, batches }));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    await replace(sweep, key, undefined);
  }
}

async function sweepRecord(sweep: Sweep, key: string): Promise<void> {
  const {
    services: { store },
    id,
  } = sweep;
  if (key.endsWith("/card.json")) return;
  try {
    const record = await readRecord<object>(store, key);
    if (isAbout(record, id)) return await replace(sweep, key, undefined);
    const batches = /^(runs|releases)\//.test(key) ? [...sweep.ownBatches] : [];
    const erased = batches.reduce(
      (rest, batch) => recordWithoutBatch(rest, batch),
      recordWithout(record, id),
    ) as object;
    if (isDeepStrictEqual(erased, record)) return;
    await replace(sweep, key, (key.startsWith("results/") ? publicBytes : recordBytes)(erased));
  } catch (error) {
    if (!isDamage(error)) throw error;
    // It is emptied and not removed, since a missing release would put the one before it live.
    if (mentions((await store.get(key)) ?? new Uint8Array(), id)) await replace(sweep, key, new Uint8Array());
  }
}
