import { createStore, del, entries, get, promisifyRequest } from "idb-keyval";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Edit } from "../../drafts/edits.ts";

/** What the browser keeps of a dataset. All its tabs share it. */
export interface Kept {
  readonly edits: readonly Edit[];
  /** That of the stored dataset, when the teacher last saw it. */
  readonly version?: string;
  /** The files from before the last save, and the version that the save made. */
  readonly undo?: { readonly version: string; readonly files: readonly File[] };
}

const NOTHING: Kept = { edits: [] };
const store = createStore("skillscope", "drafts");
const otherTabs = new BroadcastChannel("skillscope-drafts");

export interface KeptWork {
  readonly kept?: Kept;
  /** The browser refuses to store anything, so the work lasts only as long as the page. */
  readonly isUnsafe: boolean;
  change(how: (kept: Kept) => Kept): Promise<void>;
}

/** Commits at once: a reload aborts a transaction that still waits for the page, and would lose the last click. */
function write(dataset: string, kept: Kept): Promise<void> {
  return store("readwrite", (drafts) => {
    drafts.put(kept, dataset);
    drafts.transaction.commit();
    return promisifyRequest(drafts.transaction);
  });
}

export function useKept(dataset: string): KeptWork {
  const [kept, setKept] = useState<Kept>();
  const [isUnsafe, setUnsafe] = useState(false);
  const latest = useRef<Kept | undefined>(undefined);
  function hold(held: Kept): Kept {
    latest.current = held;
    setKept(held);
    return held;
  }
  async function load(): Promise<void> {
    const before = latest.current;
    const found = await get<Kept>(dataset, store).catch(() => before);
    // A change made meanwhile is not in what was found.
    if (before !== latest.current) return load();
    hold(found ?? NOTHING);
  }
  useEffect(() => {
    const events = new AbortController();
    void load();
    otherTabs.addEventListener("message", ({ data }) => data === dataset && load(), events);
    return () => {
      events.abort();
      // A save that ends after the teacher has left must read the draft anew.
      latest.current = undefined;
    };
  }, [dataset]);
  useEffect(() => {
    const events = new AbortController();
    if (isUnsafe && kept?.edits.length)
      addEventListener("beforeunload", (event) => event.preventDefault(), events);
    return () => events.abort();
  }, [isUnsafe, kept]);
  async function change(how: (kept: Kept) => Kept): Promise<void> {
    if (!latest.current) await load();
    await write(dataset, hold(how(latest.current ?? NOTHING))).then(
      () => otherTabs.postMessage(dataset),
      () => setUnsafe(true),
    );
  }
  return { kept, isUnsafe, change };
}

/** The datasets with work that is not saved. */
export async function unsavedDatasets(): Promise<string[]> {
  const all = await entries<string, Kept>(store).catch(() => []);
  return all.flatMap(([dataset, { edits }]) => (edits.length > 0 ? dataset : []));
}

export async function dropKept(dataset: string): Promise<void> {
  await del(dataset, store).catch(() => undefined);
  otherTabs.postMessage(dataset);
}
