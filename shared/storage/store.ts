export interface StoredObject {
  readonly key: string;
  readonly size: number;
  /** Changes whenever the content does. */
  readonly version: string;
  /** Higher for a later write. */
  readonly modified: number;
}

/** Objects under `/`-separated keys. A reader sees an object whole or not at all. */
export interface Store {
  get(key: string): Promise<Uint8Array | undefined>;
  /** A body given in pieces is written as they come, without being joined in memory. */
  put(key: string, body: Uint8Array | Iterable<Uint8Array>): Promise<void>;
  /** Writes only if the key is absent, and says whether it did. This is the pipeline's only lock. */
  create(key: string, body: Uint8Array): Promise<boolean>;
  /** Every object under a prefix that ends in `/`, at any depth, sorted by key. */
  list(prefix: string): Promise<StoredObject[]>;
  /** One object's listing. */
  stat(key: string): Promise<StoredObject | undefined>;
  /** The names of the non-empty folders directly under a prefix that ends in `/`, sorted. */
  folders(prefix: string): Promise<string[]>;
  /** Absent keys are passed over. */
  delete(keys: readonly string[]): Promise<void>;
  /** Removes what is kept out of sight under these prefixes, such as old versions and unfinished writes, and counts it. */
  purge?(prefixes: readonly string[]): Promise<number>;
  /** Keys that differ only in case may be one object, here or in a copy. */
  readonly mayIgnoreCase?: boolean;
}

/** Delivers each message at least once, in any order. Messages are small JSON values. */
export interface Queue<Message> {
  send(messages: readonly Message[]): Promise<void>;
}
