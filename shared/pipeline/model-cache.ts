import { LRUCache } from "lru-cache";
import type { OpenModel, Session } from "../contracts/model.ts";
import { lazySession } from "../network/lazy-session.ts";
import { closeModel, NoRuntimeError, openSession } from "../network/session.ts";
import type { Store } from "../storage/store.ts";
import { ClassLists } from "./class-lists.ts";
import { keys } from "./keys.ts";
import { graphKey, readModel } from "./model-files.ts";
import type { Release } from "./records.ts";
import { requireRelease } from "./releases.ts";
import { damaged } from "./stored.ts";

const MODELS_KEPT = 16;
const RELEASES_KEPT = 1000;

/** How long a release is trusted to be the live one before the Store is asked again. */
const RECHECK_MILLISECONDS = 1000;

interface Loaded {
  readonly model: Promise<OpenModel>;
  /** Calls under way, plus one while cached. The sessions are closed when it reaches zero. */
  holders: number;
}

/** Keeps releases and their loaded models between calls. */
export class ModelCache {
  readonly classLists: ClassLists;
  readonly #store: Store;
  readonly #releases = new LRUCache<string, Promise<Release>>({
    max: RELEASES_KEPT,
    ttl: RECHECK_MILLISECONDS,
  });
  readonly #models = new LRUCache<string, Loaded>({ max: MODELS_KEPT, dispose: dropHolder });

  constructor(store: Store) {
    this.#store = store;
    this.classLists = new ClassLists(store, RECHECK_MILLISECONDS);
  }

  /** The numbered release, or else the live one. */
  release(dataset: string, number?: number): Promise<Release> {
    const key = `${number ?? "live"}/${dataset}`;
    let release = this.#releases.get(key);
    if (!release) {
      release = requireRelease(this.#store, dataset, number);
      this.#releases.set(key, release);
      release.catch(() => this.#releases.delete(key));
    }
    return release;
  }

  /** For a caller who has just seen or made a change, and must not be answered from before it. */
  clearReleases(): void {
    this.#releases.clear();
    this.classLists.clearListings();
  }

  async use<Result>(release: Release, action: (model: OpenModel) => Promise<Result>): Promise<Result> {
    const key = keys.model(release, release.method);
    let loaded = this.#models.get(key);
    if (!loaded) {
      loaded = { model: this.#open(release), holders: 1 };
      this.#models.set(key, loaded);
      loaded.model.catch(() => this.#models.delete(key));
    }
    loaded.holders++;
    try {
      return await action(await loaded.model);
    } finally {
      dropHolder(loaded);
    }
  }

  async #open(release: Release): Promise<OpenModel> {
    const { graphs, card } = await readModel(this.#store, release);
    const sessionOf = (name: string): Session =>
      lazySession(graphs[name], (onnx) =>
        openSession(onnx).catch((error) => {
          this.#models.delete(keys.model(release, release.method));
          // Format 1 kept no digests, so its damage shows only here.
          throw release.digests || error instanceof NoRuntimeError ? error : damaged(graphKey(release, name));
        }),
      );
    return { card, sessions: Object.fromEntries(release.graphs.map((name) => [name, sessionOf(name)])) };
  }
}

function dropHolder(loaded: Loaded): void {
  // A model that failed to load has been reported to its callers, and has nothing to close.
  if (--loaded.holders === 0) loaded.model.then(closeModel, () => undefined);
}
