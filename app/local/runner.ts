import { availableParallelism } from "node:os";
import type { Envelope, Messages, QueueName } from "../../shared/pipeline/messages.ts";
import { failureOf } from "../../shared/pipeline/records.ts";
import type { Log, Services } from "../../shared/pipeline/services.ts";
import { LocalQueue } from "../../shared/storage/local-queue.ts";
import type { Store } from "../../shared/storage/store.ts";
import { createDispatch } from "./dispatch.ts";

/** Each worker holds a run's data, so past this more threads cost more memory than they save time. */
const MAX_THREADS = 8;

export const THREADS = Math.min(MAX_THREADS, availableParallelism());

/** Handles a message on another thread, and gives back the messages that the handler sent. */
export type Offload = (envelope: Envelope) => Promise<readonly Envelope[]> | undefined;

/** The pipeline's queues on one machine: what SQS and its Lambda triggers are on AWS. */
export class LocalRunner {
  readonly services: Services;
  readonly #queues: { readonly [Name in QueueName]: LocalQueue<Messages[Name]> };
  readonly #handle: (envelope: Envelope) => Promise<void>;
  #unrecorded: unknown;

  /** Messages that `offload` declines are handled on this thread. */
  constructor(store: Store, log: Log = () => undefined, offload?: Offload) {
    this.#queues = {
      requests: new LocalQueue((message) => this.#deliver({ queue: "requests", message }), 1),
      tasks: new LocalQueue((message) => this.#deliver({ queue: "tasks", message }), offload ? THREADS : 1),
      batches: new LocalQueue((message) => this.#deliver({ queue: "batches", message }), 1),
    };
    this.services = { store, queues: this.#queues, log, now: () => new Date() };
    const dispatch = createDispatch(this.services);
    this.#handle = async (envelope) => {
      const elsewhere = offload?.(envelope);
      if (!elsewhere) return dispatch(envelope);
      for (const sent of await elsewhere) await this.send(sent);
    };
  }

  get tasksUnderWay(): number {
    return this.#queues.tasks.underWay.length;
  }

  send({ queue, message }: Envelope): Promise<void> {
    return (this.#queues[queue] as LocalQueue<typeof message>).send([message]);
  }

  /** Waits until every message is handled, and throws if a failure could not even be recorded. */
  async idle(): Promise<void> {
    for (;;) {
      const underWay = Object.values(this.#queues).flatMap((queue) => queue.underWay);
      if (underWay.length === 0) break;
      await Promise.all(underWay);
    }
    if (this.#unrecorded) throw this.#unrecorded;
  }

  /** What fails here would fail again, so it goes to the dead-letter handler at once. */
  async #deliver(envelope: Envelope): Promise<void> {
    try {
      await this.#handle(envelope).catch(async (error) => {
        const { createDeadLetterHandler } = await import("../../functions/dead-letter/handler.ts");
        await createDeadLetterHandler(this.services)(envelope, failureOf(error).error.message);
      });
    } catch (error) {
      this.#unrecorded = error;
      this.services.log("request-failed", {
        dataset: envelope.message.dataset,
        code: failureOf(error).error.code,
      });
    }
  }
}
