import { createHash } from "node:crypto";
import { deserialize, serialize } from "node:v8";
import { InputError, StoreError } from "../contracts/errors.ts";
import { PUBLIC_FORMAT } from "../contracts/files.ts";
import type { Store } from "../storage/store.ts";

/**
 * The version of every stored record. Changing a record's shape means raising it, and a migration.
 * Format 1 had no checksums, and lacks the fields that `records.ts` marks.
 */
const FORMAT = 2;

const HASH_LENGTH = 20;

export function hashOf(parts: readonly (string | Uint8Array)[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest("hex").slice(0, HASH_LENGTH);
}

export function damaged(key: string, state = "damaged"): StoreError {
  // Students' attempts come from no table, so no training brings one back.
  const remedy = key.startsWith("tests/")
    ? "Restore it from a copy of the store, or remove it and go on without what it held."
    : "Train the dataset again, roll it back, or restore the file from a copy of the store.";
  return new StoreError("damaged-file", `This file of the store is ${state}. ${remedy}`, key);
}

export const isDamage = (error: unknown): error is StoreError =>
  error instanceof StoreError && error.code === "damaged-file";

/** For a `catch`, where the work can be done without the file. */
export function unlessDamaged(error: unknown): undefined {
  if (isDamage(error)) return undefined;
  throw error;
}

export function publicBytes(record: object): Uint8Array {
  return Buffer.from(JSON.stringify({ format: PUBLIC_FORMAT, ...record }));
}

export function recordBytes(record: object): Uint8Array {
  const text = JSON.stringify({ format: FORMAT, ...record });
  return Buffer.from(`${text.slice(0, -1)},"checksum":"${hashOf([text])}"}`);
}

export async function readRecord<Stored>(store: Store, key: string): Promise<Stored | undefined> {
  const bytes = await store.get(key);
  if (!bytes) return undefined;
  const { checksum, ...signed } = decoded(key, () => JSON.parse(new TextDecoder().decode(bytes)));
  const { format, ...record } = signed;
  const isUnsigned = format === 1 && checksum === undefined;
  if (!isUnsigned && checksum !== hashOf([JSON.stringify(signed)])) throw damaged(key);
  return record as Stored;
}

/** For values that hold typed arrays. Node keeps this encoding readable by its later versions. */
export function blobBytes(value: unknown): Uint8Array {
  const body = serialize({ format: FORMAT, value });
  return Buffer.concat([body, Buffer.from(hashOf([body]))]);
}

export async function readBlob<Value>(store: Store, key: string): Promise<Value | undefined> {
  const bytes = await store.get(key);
  if (!bytes) return undefined;
  const { format, value } = decoded(key, () => deserialize(bytes));
  const checksum = Buffer.from(bytes.subarray(-HASH_LENGTH)).toString();
  if (format !== 1 && checksum !== hashOf([bytes.subarray(0, -HASH_LENGTH)])) throw damaged(key);
  return value as Value;
}

function decoded(key: string, decode: () => Record<string, unknown>): Record<string, unknown> {
  let record: Record<string, unknown>;
  try {
    record = decode();
  } catch {
    // The parser's own message would quote the file, which can hold student data.
    throw damaged(key);
  }
  if (!Number.isInteger(record?.format)) throw damaged(key);
  if ((record.format as number) <= FORMAT) return record;
  // A record of this format, whose number alone was altered.
  const { checksum, ...signed } = record;
  if (checksum && checksum === hashOf([JSON.stringify({ ...signed, format: FORMAT })])) throw damaged(key);
  const problem = `This record has format ${record.format}, and this version reads up to format ${FORMAT}. Upgrade Skillscope.`;
  throw new InputError("unknown-format", problem, { file: key });
}

export async function deleteUnder(store: Store, prefix: string, keep?: string): Promise<number> {
  const unwanted = (await store.list(prefix))
    .map(({ key }) => key)
    .filter((key) => !keep || !key.startsWith(keep));
  if (unwanted.length > 0) await store.delete(unwanted);
  return unwanted.length;
}
