import { LRUCache } from "lru-cache";
import { InputError } from "../contracts/errors.ts";
import type { Reply } from "../contracts/replier.ts";
import type { Store } from "../storage/store.ts";
import { type ClassList, readClassList } from "../tables/class-list.ts";
import { roleOf, STUDENTS } from "./kinds.ts";
import { listDatasetFiles, type NamedObject, readFiles } from "./snapshot.ts";
import { withClassList } from "./student-replies.ts";

const LISTINGS_KEPT = 1000;
const LISTS_KEPT = 16;

/** Keeps datasets' `students` tables between calls. The present one is used, so a corrected name shows at once. */
export class ClassLists {
  readonly #store: Store;
  readonly #listings: LRUCache<string, NamedObject[]>;
  readonly #lists = new LRUCache<string, ClassList>({ max: LISTS_KEPT });

  constructor(store: Store, recheckMilliseconds: number) {
    this.#store = store;
    this.#listings = new LRUCache({
      max: LISTINGS_KEPT,
      ttl: recheckMilliseconds,
      fetchMethod: (dataset) => listDatasetFiles(store, dataset),
      ignoreFetchAbort: true,
    });
  }

  clearListings(): void {
    this.#listings.clear();
  }

  /** A table that cannot be read costs a reply its names, and no more. */
  async join(dataset: string, reply: Reply): Promise<Reply> {
    const object = (await this.#listings.fetch(dataset))?.find(({ name }) => roleOf(name) === STUDENTS);
    try {
      const list = object && (await this.#read(object));
      return list ? withClassList(reply, list, object.name) : reply;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const notice = { code: "students-not-read", message: `Names are left out. ${error.message}` };
      return { ...reply, notices: [...reply.notices, notice] };
    }
  }

  async #read(object: NamedObject): Promise<ClassList | undefined> {
    const key = `${object.key} ${object.version}`;
    if (!this.#lists.has(key)) {
      const [file] = await readFiles(this.#store, [object]);
      if (file) this.#lists.set(key, await readClassList(file));
    }
    return this.#lists.get(key);
  }
}
