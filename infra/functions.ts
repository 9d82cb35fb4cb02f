import { AREAS, type Area } from "../shared/pipeline/keys.ts";
import type { QueueName } from "../shared/pipeline/messages.ts";

export const BUNDLES = ["inference", "training"] as const;
export type Bundle = (typeof BUNDLES)[number];

export const FUNCTION_NAMES = ["augment", "train", "infer", "api", "retrain", "dead-letter"] as const;
export type FunctionName = (typeof FUNCTION_NAMES)[number];

/** What may be done in the bucket, by top folder, and which queues may be sent to. */
export interface Access {
  readonly reads: readonly Area[];
  readonly writes: readonly Area[];
  readonly deletes: readonly Area[];
  readonly sends: readonly QueueName[];
}

export interface FunctionSpec extends Access {
  readonly bundle: Bundle;
  /** In MB. 1,769 buys one whole core. */
  readonly memory: number;
  readonly seconds: number;
}

/** The function that each queue feeds. */
export const CONSUMERS: Readonly<Record<QueueName, FunctionName>> = {
  requests: "augment",
  tasks: "train",
  batches: "infer",
};

export const FUNCTIONS: Readonly<Record<FunctionName, FunctionSpec>> = {
  // A request that finds every task done ends the run, so this function can release too. It also clears up
  // after a deletion.
  augment: {
    bundle: "training",
    memory: 3008,
    seconds: 300,
    reads: ["datasets", "batches", "answered", "runs", "work", "models", "releases"],
    writes: ["runs", "work", "releases"],
    deletes: ["runs", "work", "models", "releases"],
    sends: ["requests", "tasks", "batches"],
  },
  train: {
    bundle: "training",
    memory: 3008,
    seconds: 900,
    reads: ["datasets", "runs", "work", "models", "releases"],
    writes: ["runs", "work", "models", "releases"],
    deletes: ["work", "models"],
    sends: ["requests", "batches"],
  },
  infer: {
    bundle: "inference",
    memory: 3008,
    seconds: 300,
    reads: ["datasets", "batches", "results", "answered", "models", "releases"],
    writes: ["results", "answered"],
    deletes: ["results", "answered"],
    sends: ["batches"],
  },
  api: {
    bundle: "inference",
    memory: 1769,
    seconds: 29,
    reads: AREAS,
    // Forgetting a student rewrites any file, and may have a batch answered again.
    writes: AREAS,
    deletes: AREAS,
    sends: ["requests", "batches"],
  },
  retrain: {
    bundle: "training",
    memory: 512,
    seconds: 120,
    reads: [],
    writes: [],
    deletes: [],
    sends: ["requests"],
  },
  // It stands in for whichever function gave up, up to the point of recording the failure.
  "dead-letter": {
    bundle: "training",
    memory: 3008,
    seconds: 120,
    reads: ["datasets", "batches", "results", "answered", "runs", "work", "models", "releases"],
    writes: ["runs", "work", "releases", "results", "answered"],
    deletes: ["runs", "work", "models", "releases", "results", "answered"],
    sends: ["requests", "tasks", "batches"],
  },
};

/** The name under which a bundle exports a function's handler. */
export function exportName(name: FunctionName): string {
  return name.replace("-", "_");
}

/** A person at the command line, which does the augmenting step itself, and rewrites any file to forget a student. */
export const OPERATOR: Access = {
  reads: AREAS,
  writes: AREAS,
  deletes: AREAS,
  sends: FUNCTIONS.augment.sends,
};
