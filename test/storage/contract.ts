import { beforeEach, expect, it } from "vitest";
import type { Queue, Store } from "../../shared/storage/store.ts";

export const bytes = (text: string) => new TextEncoder().encode(text);
export const textAt = async (store: Store, key: string) => {
  const body = await store.get(key);
  return body && new TextDecoder().decode(body);
};
const keysUnder = async (store: Store, prefix: string) => (await store.list(prefix)).map(({ key }) => key);

/** What the pipeline relies on, whichever Store is under it. */
export function storeContract(emptyStore: () => Promise<Store>) {
  let store: Store;
  beforeEach(async () => {
    store = await emptyStore();
  });
  const putAll = (keys: string[]) => Promise.all(keys.map((key) => store.put(key, bytes(key))));

  it("finds nothing where nothing was put, nor at a folder, nor below an object", async () => {
    await putAll(["a/b/c"]);
    for (const key of ["x/y", "a/b", "a/b/c/d"]) {
      expect(await store.get(key)).toBeUndefined();
      expect(await store.stat(key)).toBeUndefined();
    }
    expect(await store.list("x/")).toEqual([]);
    expect(await store.folders("x/")).toEqual([]);
  });

  it("returns every byte, an empty body, and only the viewed part of a buffer", async () => {
    const all = Uint8Array.from({ length: 256 }, (_, value) => value);
    for (const body of [all, new Uint8Array(), all.subarray(7, 19)]) {
      await store.put("a/put", body);
      await store.create(`a/created-${body.length}`, body);
      expect([...((await store.get("a/put")) ?? [-1])]).toEqual([...body]);
      expect([...((await store.get(`a/created-${body.length}`)) ?? [-1])]).toEqual([...body]);
    }
  });

  it.each(["with space.csv", "a+b=c&d.csv", "100%25.csv", "ünï 数学.csv", "what?#<x>.csv", "__proto__"])(
    "keeps the name %s",
    async (name) => {
      const key = `batches/exam/${name}`;
      await putAll([key]);
      expect(await keysUnder(store, "batches/")).toEqual([key]);
      expect(await textAt(store, key)).toBe(key);
      await store.delete([key]);
      expect(await keysUnder(store, "batches/")).toEqual([]);
    },
  );

  it("joins a body given in pieces, past the size of one upload part", async () => {
    const pieces = Array.from({ length: 6 }, (_, piece) => new Uint8Array(2 ** 20).fill(piece));
    await store.put("a/large", pieces.values());
    expect(Buffer.concat(pieces).equals((await store.get("a/large")) as Uint8Array)).toBe(true);
    await store.put("a/none", []);
    expect(await textAt(store, "a/none")).toBe("");
  });

  it("keeps the old object when the pieces of a new one fail halfway", async () => {
    function* failing() {
      yield new Uint8Array(6 * 2 ** 20);
      throw new Error("halfway");
    }
    await store.put("a/b", bytes("old"));
    await expect(store.put("a/b", failing())).rejects.toThrow("halfway");
    expect(await textAt(store, "a/b")).toBe("old");
    expect(await keysUnder(store, "a/")).toEqual(["a/b"]);
  });

  it("lets exactly one of twenty racing writers create a key, and keeps that one's body", async () => {
    const won = await Promise.all(
      Array.from({ length: 20 }, (_, n) => store.create("a/lock", bytes(`${n}`))),
    );
    expect(won.filter(Boolean)).toHaveLength(1);
    expect(await textAt(store, "a/lock")).toBe(`${won.indexOf(true)}`);
  });

  it("refuses to create a key again, even with the same body, until it is deleted", async () => {
    expect(await store.create("a/lock", bytes("same"))).toBe(true);
    expect(await store.create("a/lock", bytes("same"))).toBe(false);
    await store.delete(["a/lock"]);
    expect(await store.create("a/lock", bytes("same"))).toBe(true);
  });

  it("lists a prefix at any depth in key order, without its neighbours", async () => {
    await putAll(["d/exam/z", "d/exam/a/b", "d/exam/a-b", "d/exam/a0", "d/exam2/a", "e/exam/a"]);
    expect(await keysUnder(store, "d/exam/")).toEqual(["d/exam/a-b", "d/exam/a/b", "d/exam/a0", "d/exam/z"]);
  });

  it("gives a new version for new content of the same size, the same in stat and list", async () => {
    await store.put("a/b", bytes("one"));
    const first = await store.stat("a/b");
    await store.put("a/b", bytes("two"));
    const second = await store.stat("a/b");
    expect(second?.version).not.toBe(first?.version);
    expect(await store.list("a/")).toMatchObject([{ key: "a/b", size: 3, version: second?.version }]);
    expect(second?.modified).toBeGreaterThanOrEqual(first?.modified ?? Number.NaN);
  });

  it("names the folders that hold something, sorted by name", async () => {
    await putAll(["d/b/x/y", "d/a-b/x", "d/a/x", "d/file", "d/gone/x/y"]);
    await store.delete(["d/gone/x/y"]);
    expect(await store.folders("d/")).toEqual(["a", "a-b", "b"]);
  });

  it("passes over absent keys and an empty list when deleting", async () => {
    await putAll(["a/kept", "a/gone"]);
    await store.delete([]);
    await store.delete(["a/never", "a/gone", "b/never"]);
    expect(await keysUnder(store, "a/")).toEqual(["a/kept"]);
  });
}

export interface QueueUnderTest {
  readonly queue: Queue<object>;
  /** Everything sent so far, once it has all been delivered. */
  delivered(): Promise<object[]>;
}

export function queueContract(emptyQueue: () => Promise<QueueUnderTest>) {
  it("delivers every message unchanged, more than fit in one call", async () => {
    const { queue, delivered } = await emptyQueue();
    const messages = Array.from({ length: 23 }, (_, n) => ({ n, file: 'ü "数" \n+%.csv', fold: null }));
    await Promise.all([queue.send(messages.slice(0, 21)), queue.send(messages.slice(21))]);
    expect(new Set(await delivered())).toEqual(new Set(messages));
  });

  it("accepts an empty list", async () => {
    const { queue, delivered } = await emptyQueue();
    await queue.send([]);
    expect(await delivered()).toEqual([]);
  });
}
