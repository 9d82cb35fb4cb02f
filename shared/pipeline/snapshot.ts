import { InputError } from "../contracts/errors.ts";
import type { Batch, SourceFile } from "../contracts/files.ts";
import type { Store, StoredObject } from "../storage/store.ts";
import { MAX_FILE_BYTES } from "../tables/limits.ts";
import { areaPrefix } from "./keys.ts";
import { filesInUse, roleOf } from "./kinds.ts";
import { isDatasetPath } from "./names.ts";
import { hashOf } from "./stored.ts";

/** All that a run learns from. */
export interface Snapshot {
  readonly files: readonly SourceFile[];
  readonly batches: readonly Batch[];
}

export interface NamedObject extends StoredObject {
  readonly name: string;
}

export async function listNamed(store: Store, prefix: string): Promise<NamedObject[]> {
  return (await store.list(prefix)).map((object) => ({ ...object, name: object.key.slice(prefix.length) }));
}

/** The numbers of the records under a prefix that are named like `12.json`, highest first. */
export async function recordNumbers(store: Store, prefix: string): Promise<number[]> {
  return (await listNamed(store, prefix))
    .filter(({ name }) => /^\d+\.json$/.test(name))
    .map(({ name }) => Number.parseInt(name, 10))
    .sort((a, b) => b - a);
}

export async function hasFiles(store: Store, dataset: string): Promise<boolean> {
  return (await store.list(areaPrefix("datasets", dataset))).length > 0;
}

/** All that is named like a table or the settings, whether or not the dataset's kind has a use for it. */
export async function listTableFiles(store: Store, dataset: string): Promise<NamedObject[]> {
  const objects = await listNamed(store, areaPrefix("datasets", dataset));
  return objects.filter(({ name }) => isDatasetPath(name) && roleOf(name) !== undefined);
}

/** The dataset's tables and settings. Other files under its prefix play no part. */
export async function listDatasetFiles(store: Store, dataset: string): Promise<NamedObject[]> {
  const objects = await listTableFiles(store, dataset);
  const used = new Set(filesInUse(objects.map(({ name }) => name)));
  return objects.filter(({ name }) => used.has(name));
}

/** Refuses by the size alone, before the file is read. */
export function checkFileSize(name: string, size: number): void {
  if (size <= MAX_FILE_BYTES) return;
  const [actual, max] = [size, MAX_FILE_BYTES].map((bytes) => Math.ceil(bytes / 1e6));
  throw new InputError("too-large", `The file has ${actual} MB and the limit is ${max} MB. Split it.`, {
    file: name,
  });
}

/** A file deleted since it was listed is left out; its deletion brings another look. */
export async function readFiles(store: Store, objects: readonly NamedObject[]): Promise<SourceFile[]> {
  const files: SourceFile[] = [];
  for (const { key, name, size } of objects) {
    checkFileSize(name, size);
    const bytes = await store.get(key);
    if (bytes) files.push({ name, bytes });
  }
  return files;
}

export function fingerprintOf(files: readonly SourceFile[]): string {
  const sorted = files.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  return hashOf(sorted.flatMap(({ name, bytes }) => [name, bytes]));
}

export interface CurrentFiles {
  readonly objects: readonly NamedObject[];
  readonly fingerprint: string;
  /** Throws when a file is too large to read. */
  files(): readonly SourceFile[];
}

export async function currentFiles(store: Store, dataset: string): Promise<CurrentFiles> {
  const objects = await listDatasetFiles(store, dataset);
  const oversized = objects.filter(({ size }) => size > MAX_FILE_BYTES);
  const files = oversized.length > 0 ? [] : await readFiles(store, objects);
  return {
    objects,
    fingerprint: oversized.length > 0 ? hashOf(objects.map(({ version }) => version)) : fingerprintOf(files),
    files() {
      for (const { name, size } of oversized) checkFileSize(name, size);
      return files;
    },
  };
}
