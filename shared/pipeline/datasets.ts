import type { ErrorCode } from "../contracts/error-codes.ts";
import { InputError, quote } from "../contracts/errors.ts";
import type { SourceFile } from "../contracts/files.ts";
import type { Store } from "../storage/store.ts";
import { datasetNames } from "./inspection.ts";
import { AREAS, areaPrefix } from "./keys.ts";
import { EXPECTED_FILES, filesInUse, isCourse, MAIN_TABLES, quizOf, roleOf, tableOf } from "./kinds.ts";
import type { RunRequest } from "./messages.ts";
import { checkDatasetPath, foldedName, otherSpelling } from "./names.ts";
import { ownObjects } from "./own-objects.ts";
import { unknownDataset } from "./releases.ts";
import { lastPlan } from "./runs.ts";
import type { Services } from "./services.ts";
import { listDatasetFiles, listTableFiles } from "./snapshot.ts";

function fileKey(dataset: string, name: string): string {
  const key = areaPrefix("datasets", dataset) + checkDatasetPath(name);
  if (roleOf(name) !== undefined) return key;
  throw new InputError("unknown-file", `This name says nothing of what the file holds. ${EXPECTED_FILES}`, {
    file: name,
  });
}

/** On some disks `Exam` is the folder of `exam`, so what is done to one would be done to the other. */
export async function checkNameIsOwn(store: Store, dataset: string): Promise<void> {
  const names = store.mayIgnoreCase ? await datasetNames(store) : [];
  const twin = names.includes(dataset) ? undefined : otherSpelling(dataset, names);
  if (twin === undefined) return;
  const problem = `The store has ${quote(twin)}, and some disks cannot tell ${quote(dataset)} from that. Use that spelling, or another name.`;
  throw new InputError("name-taken", problem);
}

/** Where case does not count, a file that was just written can still be listed under its old spelling. */
async function deleteOthers(
  store: Store,
  dataset: string,
  written: readonly string[],
  isReplaced: (name: string) => boolean,
): Promise<void> {
  const objects = await listTableFiles(store, dataset);
  const listed = objects.map(({ name }) => name);
  const unlisted = written.filter((name) => !listed.includes(name)).map(foldedName);
  const unwanted = objects.filter(
    ({ name }) => isReplaced(name) && !written.includes(name) && !unlisted.includes(foldedName(name)),
  );
  if (unwanted.length > 0) await store.delete(unwanted.map(({ key }) => key));
}

/** Stores one file. It replaces the same table under another name, as `responses.xlsx` does `responses.csv`. */
export async function putFile(store: Store, dataset: string, { name, bytes }: SourceFile): Promise<void> {
  await checkNameIsOwn(store, dataset);
  const key = fileKey(dataset, name);
  await checkPlace(store, dataset, name);
  await store.put(key, bytes);
  await deleteOthers(store, dataset, [name], (other) => tableOf(other) === tableOf(name));
}

const namesIn = async (store: Store, dataset: string): Promise<string[]> =>
  (await listDatasetFiles(store, dataset)).map(({ name }) => name);

/** Refuses a file that would be ignored, would hide a course's quizzes, or would make two quizzes of one. */
async function checkPlace(store: Store, dataset: string, name: string): Promise<void> {
  const [quiz, isMain] = [quizOf(name), MAIN_TABLES.includes(tableOf(name) ?? "")];
  const held = quiz !== undefined || isMain ? await namesIn(store, dataset) : [];
  const refuse = (code: ErrorCode, problem: string): never => {
    throw new InputError(code, problem, { file: name });
  };
  if (isMain && isCourse(held))
    refuse("mixed-kinds", `${quote(dataset)} is a course. Say which quiz this file belongs to.`);
  if (quiz === undefined) return;
  if (!isCourse([...held, name]))
    refuse(
      "mixed-kinds",
      `${quote(dataset)} is not a course, so it has no quizzes. Give the course a name of its own.`,
    );
  const twin = otherSpelling(quiz, held.map(quizOf));
  if (twin)
    refuse("name-taken", `The course has the quiz ${quote(twin)}. Use that spelling, or another name.`);
}

function noSuchFile(dataset: string, name: string): InputError {
  return new InputError("no-such-file", `${quote(dataset)} has no such file.`, { file: name });
}

export async function getFile(store: Store, dataset: string, name: string): Promise<Uint8Array> {
  const bytes = await store.get(fileKey(dataset, name));
  if (!bytes) throw noSuchFile(dataset, name);
  return bytes;
}

export async function deleteFile(store: Store, dataset: string, name: string): Promise<void> {
  await checkNameIsOwn(store, dataset);
  const object = (await listTableFiles(store, dataset)).find((other) => other.name === name);
  if (!object) throw noSuchFile(dataset, name);
  await store.delete([object.key]);
}

/** Makes these the dataset's only files. */
export async function replaceFiles(
  store: Store,
  dataset: string,
  files: readonly SourceFile[],
): Promise<void> {
  const [names, held] = [files.map(({ name }) => name), await namesIn(store, dataset)];
  await Promise.all(files.map(({ name, bytes }) => store.put(fileKey(dataset, name), bytes)));
  // Only to a course are the tables in subfolders its own.
  const isOwn = (name: string): boolean =>
    isCourse(names) || isCourse(held) || filesInUse([name, ...names]).includes(name);
  await deleteOthers(store, dataset, names, isOwn);
}

/** The request that makes the dataset's present files live, whatever came before. */
export async function trainRequest(
  store: Store,
  dataset: string,
): Promise<RunRequest & { afterRun: number }> {
  return { dataset, reason: "train", afterRun: (await lastPlan(store, dataset))?.run ?? 0 };
}

/** Makes these the dataset's only files and asks for their run, which is the first after the number returned. */
export async function replaceAndTrain(
  { store, queues }: Services,
  dataset: string,
  files: readonly SourceFile[],
): Promise<number> {
  // Before the files, whose own events may start the run.
  const request = await trainRequest(store, dataset);
  await replaceFiles(store, dataset, files);
  await queues.requests.send([request]);
  return request.afterRun;
}

/** Removes the dataset with its snapshots, models, batches and results, and says how many objects that was. */
export async function deleteDataset(store: Store, dataset: string): Promise<number> {
  await checkNameIsOwn(store, dataset);
  let deleted = 0;
  // Twice: work that wrote during the first pass may have seen its run still there, and not cleared up.
  for (const area of [...AREAS, ...AREAS]) {
    const objects = await ownObjects(store, area, dataset);
    if (objects.length > 0) await store.delete(objects.map(({ key }) => key));
    deleted += objects.length;
  }
  deleted += await purgeDataset(store, dataset);
  if (deleted === 0) throw unknownDataset(dataset);
  return deleted;
}

/** Removes the copies that no listing shows, and says how many there were. */
export async function purgeDataset(store: Store, dataset: string): Promise<number> {
  return (await store.purge?.(AREAS.map((area) => areaPrefix(area, dataset)))) ?? 0;
}
