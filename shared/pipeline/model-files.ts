import { createHash } from "node:crypto";
import type { SourceFile } from "../contracts/files.ts";
import { CARD, type Model } from "../contracts/model.ts";
import type { Store } from "../storage/store.ts";
import { keys, type RunFolder } from "./keys.ts";
import type { Release } from "./records.ts";
import { damaged, hashOf, publicBytes, readRecord, recordBytes } from "./stored.ts";

export const CHECKS = "checks.json";

export const graphKey = (release: Release, graph: string): string =>
  `${keys.model(release, release.method)}${graph}.onnx`;

export async function writeModel(
  store: Store,
  run: RunFolder,
  method: string,
  { graphs, card }: Model,
  checks: unknown,
): Promise<void> {
  const prefix = keys.model(run, method);
  await Promise.all([
    ...Object.entries(graphs).map(([name, onnx]) => store.put(`${prefix}${name}.onnx`, onnx)),
    store.put(prefix + CARD, recordBytes(card as object)),
    // A task that is delivered twice must not bring back a student who was forgotten in between.
    store.create(prefix + CHECKS, recordBytes({ checks })),
  ]);
}

/** A changed weight leaves an ONNX file that loads and answers wrongly, so a release keeps these. */
export function digestsOf({ graphs }: Model): string[] {
  return Object.values(graphs).map((onnx) => hashOf([onnx]));
}

async function required<Value>(
  key: string,
  read: (key: string) => Promise<Value | undefined>,
): Promise<Value> {
  const value = await read(key);
  if (value === undefined) throw damaged(key, "missing");
  return value;
}

export async function readModel(store: Store, release: Release): Promise<Model> {
  const [card, ...files] = await Promise.all([
    required(keys.model(release, release.method) + CARD, (key) => readRecord(store, key)),
    ...release.graphs.map((name) => required(graphKey(release, name), (key) => store.get(key))),
  ]);
  release.digests?.forEach((digest, index) => {
    if (hashOf([files[index]]) !== digest) throw damaged(graphKey(release, release.graphs[index]));
  });
  return { card, graphs: Object.fromEntries(release.graphs.map((name, index) => [name, files[index]])) };
}

export async function readChecks(store: Store, release: Release): Promise<unknown> {
  const key = keys.model(release, release.method) + CHECKS;
  return (await required(key, () => readRecord<{ checks: unknown }>(store, key))).checks;
}

/** Throws unless the release can answer and be inspected. */
export async function checkModelFiles(store: Store, release: Release): Promise<true> {
  await Promise.all([readModel(store, release), readChecks(store, release)]);
  return true;
}

/** The ONNX files and a card that says whose they are. Its digests tell another release's files from its own. */
export async function exportedFiles(store: Store, release: Release): Promise<SourceFile[]> {
  const { graphs, card } = await readModel(store, release);
  const { dataset, kind, method, number } = release;
  const files = Object.entries(graphs).map(([name, bytes]) => ({ name: `${name}.onnx`, bytes }));
  const sha256 = Object.fromEntries(
    files.map(({ name, bytes }) => [name, createHash("sha256").update(bytes).digest("hex")]),
  );
  const described = publicBytes({ dataset, release: number, kind, method, sha256, ...(card as object) });
  return [...files, { name: CARD, bytes: described }];
}
