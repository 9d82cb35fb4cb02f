import pLimit, { type LimitFunction } from "p-limit";
import type { Queue } from "./store.ts";

/** A Queue within one process. It hands each message to `consume` once, so many at a time. */
export class LocalQueue<Message> implements Queue<Message> {
  readonly #consume: (message: Message) => Promise<void>;
  readonly #limit: LimitFunction;
  readonly #underWay = new Map<string, Promise<void>>();

  /** `consume` deals with its own errors. */
  constructor(consume: (message: Message) => Promise<void>, concurrency: number) {
    this.#consume = consume;
    this.#limit = pLimit(concurrency);
  }

  async send(messages: readonly Message[]): Promise<void> {
    for (const message of messages) {
      const key = JSON.stringify(message);
      // A repeat waits for its twin, and then finds the work done instead of doing it alongside.
      const delivery: Promise<void> = (this.#underWay.get(key) ?? Promise.resolve())
        .then(() => this.#limit(this.#consume, message))
        .finally(() => this.#underWay.get(key) === delivery && this.#underWay.delete(key));
      this.#underWay.set(key, delivery);
    }
  }

  /** The deliveries that have not ended yet. */
  get underWay(): Promise<void>[] {
    return [...this.#underWay.values()];
  }
}
