import { InputError } from "../../shared/contracts/errors.ts";
import type { SourceFile } from "../../shared/contracts/files.ts";
import { type Failure, failureOf } from "../../shared/pipeline/records.ts";
import { MemoryStore } from "../../shared/storage/memory-store.ts";
import { LocalRunner } from "../local/runner.ts";
import { trainOnFiles } from "../local/training.ts";

export interface Job {
  readonly dataset: string;
  readonly files: readonly SourceFile[];
}

/** The store after the run, or the refusal, since an InputError would lose its code between threads. */
export type Outcome = { readonly objects: ReadonlyMap<string, Uint8Array> } | Failure;

/** Runs the whole pipeline in memory. */
export default async function trainInMemory({ dataset, files }: Job): Promise<Outcome> {
  const store = new MemoryStore();
  const runner = new LocalRunner(store);
  try {
    await trainOnFiles({ services: runner.services, runner }, dataset, files);
  } catch (error) {
    if (error instanceof InputError) return failureOf(error);
    throw error;
  }
  const objects = new Map<string, Uint8Array>();
  for (const { key } of await store.list("")) objects.set(key, (await store.get(key)) as Uint8Array);
  return { objects };
}
