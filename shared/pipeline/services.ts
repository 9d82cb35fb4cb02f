import type { Queue, Store } from "../storage/store.ts";
import type { Messages, QueueName } from "./messages.ts";

export type Queues = { readonly [Name in QueueName]: Queue<Messages[Name]> };

export type LogEvent =
  | "run-started"
  | "run-released"
  | "run-withheld"
  | "run-superseded"
  | "run-failed"
  | "task-failed"
  | "batch-answered"
  | "batch-failed"
  | "request-failed";

/** Fields are names of datasets and methods, codes and counts: never a message, a file name or an id. */
export type Log = (event: LogEvent, fields: Readonly<Record<string, string | number>>) => void;

/** All that a handler needs from outside. */
export interface Services {
  readonly store: Store;
  readonly queues: Queues;
  readonly log: Log;
  readonly now: () => Date;
}
