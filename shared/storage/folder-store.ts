import { randomUUID } from "node:crypto";
import type { Dirent } from "node:fs";
import { link, mkdir, readdir, readFile, rename, rm, rmdir, stat, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { StoreError } from "../contracts/errors.ts";
import { codeOf, diskError, retryWhileInUse } from "./disk-errors.ts";
import type { Store, StoredObject } from "./store.ts";

/** Students' work is for its owner's eyes alone. */
const PRIVATE_FOLDER = { recursive: true, mode: 0o700 } as const;

/** Unfinished writes lie beside their targets, so deleting a folder's objects removes them too. */
const UNFINISHED = ".unfinished-";

/** How Linux, macOS and Windows refuse a link on a disk that has none. */
const NO_HARD_LINKS = ["EPERM", "ENOTSUP", "EOPNOTSUPP", "ENOSYS", "EISDIR", "EINVAL"];

/** A Store in a folder. Objects are written under another name, then renamed or linked into place. */
export class FolderStore implements Store {
  readonly mayIgnoreCase = true;
  readonly #root: string;

  constructor(root: string) {
    this.#root = resolve(root);
  }

  get(key: string): Promise<Uint8Array | undefined> {
    return readFile(this.#path(key))
      .catch(unlessMissing)
      .catch(diskError(this.#path(key)));
  }

  async put(key: string, body: Uint8Array | Iterable<Uint8Array>): Promise<void> {
    await this.#write(key, body, (from, to) => retryWhileInUse(() => rename(from, to)));
  }

  async create(key: string, body: Uint8Array): Promise<boolean> {
    try {
      // Unlike a rename, a hard link fails when its target exists.
      await this.#write(key, body, (from, to) => this.#link(from, to));
      return true;
    } catch (error) {
      if (codeOf(error) === "EEXIST" && (await this.stat(key))) return false;
      throw error;
    }
  }

  async list(prefix: string): Promise<StoredObject[]> {
    const found = await Promise.all(
      (await this.#entries(prefix)).map(async (entry) =>
        entry.isDirectory()
          ? this.list(`${prefix}${entry.name}/`)
          : ((await this.stat(prefix + entry.name)) ?? []),
      ),
    );
    return found.flat().sort((a, b) => (a.key < b.key ? -1 : 1));
  }

  async stat(key: string): Promise<StoredObject | undefined> {
    const file = await stat(this.#path(key)).catch(unlessMissing);
    if (!file?.isFile()) return undefined;
    return {
      key,
      size: file.size,
      version: `${file.ino}-${file.size}-${file.mtimeMs}`,
      modified: file.mtimeMs,
    };
  }

  async folders(prefix: string): Promise<string[]> {
    const names: string[] = [];
    for (const entry of await this.#entries(prefix)) {
      if (entry.isDirectory() && (await this.#holdsObject(`${prefix}${entry.name}/`))) names.push(entry.name);
    }
    return names.sort();
  }

  async delete(keys: readonly string[]): Promise<void> {
    const paths = keys.map((key) => this.#path(key));
    await Promise.all(
      paths.map((path) => retryWhileInUse(() => rm(path, { force: true })).catch(diskError(path))),
    );
    for (const folder of new Set(paths.map(dirname))) await this.#tidy(folder);
  }

  async purge(prefixes: readonly string[]): Promise<number> {
    let count = 0;
    for (const prefix of prefixes) {
      const folders = (await this.#entries(prefix)).filter((entry) => entry.isDirectory());
      count += await this.purge(folders.map(({ name }) => `${prefix}${name}/`));
      count += await this.#tidy(resolve(this.#path(prefix)));
    }
    return count;
  }

  async #link(from: string, to: string): Promise<void> {
    await retryWhileInUse(() => link(from, to)).catch((error) => {
      if (!NO_HARD_LINKS.includes(codeOf(error))) throw error;
      const problem =
        "This disk has no hard links, which a store needs; FAT and exFAT drives and some network shares lack them. Choose another place with --store.";
      throw new StoreError("no-hard-links", problem, this.#root);
    });
  }

  async #write(
    key: string,
    body: Uint8Array | Iterable<Uint8Array>,
    place: (from: string, to: string) => Promise<void>,
  ): Promise<void> {
    const path = this.#path(key);
    const unfinished = join(dirname(path), `${UNFINISHED}${process.pid}-${randomUUID()}`);
    try {
      await this.#reserve(unfinished);
      await writeFile(unfinished, body, { flush: true });
      await place(unfinished, path);
    } catch (error) {
      diskError(this.#root)(error);
    } finally {
      // If this fails too, the write's own error is the one to hear of, and a later tidying removes the file.
      await rm(unfinished, { force: true }).catch(() => undefined);
    }
  }

  /** A concurrent delete can tidy the folder away between its making and the file's. */
  async #reserve(path: string, triesLeft = 5): Promise<void> {
    try {
      await mkdir(dirname(path), PRIVATE_FOLDER);
      await writeFile(path, "", { mode: 0o600 });
    } catch (error) {
      if (codeOf(error) !== "ENOENT" || triesLeft === 0) throw error;
      await this.#reserve(path, triesLeft - 1);
    }
  }

  /** Removes what killed writers left, then the folder and its parents as far as they are empty. Counts the former. */
  async #tidy(folder: string): Promise<number> {
    if (folder === this.#root) return 0;
    let count = 0;
    for (const name of (await readdir(folder).catch(unlessMissing)) ?? []) {
      const abandoned =
        name.startsWith(UNFINISHED) && !isRunning(Number.parseInt(name.slice(UNFINISHED.length), 10));
      if (!abandoned) continue;
      await rm(join(folder, name), { force: true });
      count++;
    }
    const removed = await rmdir(folder).then(
      () => true,
      () => false,
    );
    return count + (removed ? await this.#tidy(dirname(folder)) : 0);
  }

  async #entries(prefix: string): Promise<Dirent[]> {
    const entries = await readdir(this.#path(prefix), { withFileTypes: true })
      .catch(unlessMissing)
      .catch(diskError(this.#path(prefix)));
    return (entries ?? []).filter(({ name }) => !name.startsWith(UNFINISHED));
  }

  async #holdsObject(prefix: string): Promise<boolean> {
    for (const entry of await this.#entries(prefix)) {
      if (!entry.isDirectory() || (await this.#holdsObject(`${prefix}${entry.name}/`))) return true;
    }
    return false;
  }

  #path(key: string): string {
    if (key.split(/[/\\]/).includes("..")) throw new Error("A key may not leave the store's folder");
    return join(this.#root, key);
  }
}

function unlessMissing(error: unknown): undefined {
  if (["ENOENT", "EISDIR", "ENOTDIR"].includes(codeOf(error))) return undefined;
  throw error;
}

function isRunning(processId: number): boolean {
  try {
    return process.kill(processId, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}
