import { createStore, del, entries, get, update } from "idb-keyval";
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

export function useKept(dataset: string): KeptWork {
  const [kept, setKept] = useState<Kept>();
  const [isUnsafe, setUnsafe] = useState(false);
  const changes = useRef(0);
  useEffect(() => {
    const events = new AbortController();
    async function load(): Promise<void> {
      const before = changes.current;
      const found = await get<Kept>(dataset, store);
      // A change made meanwhile is not in what was found.
      return before === changes.current ? setKept(found ?? NOTHING) : load();
    }
    load().catch(() => setKept(NOTHING));
    otherTabs.addEventListener("message", ({ data }) => data === dataset && load(), events);
    return () => events.abort();
  }, [dataset]);
  useEffect(() => {
    const events = new AbortController();
    if (isUnsafe && kept?.edits.length)
      addEventListener("beforeunload", (event) => event.preventDefault(), events);
    return () => events.abort();
  }, [isUnsafe, kept]);
  async function change(how: (kept: Kept) => Kept): Promise<void> {
    changes.current++;
    setKept((held = NOTHING) => how(held));
    await update<Kept>(dataset, (held = NOTHING) => how(held), store).then(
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
