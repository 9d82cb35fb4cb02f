import * as z from "zod";
import type { QueueName } from "./messages.ts";

/** The stack keeps this object in its bucket while it exists, so a bucket's name is all a user needs. */
export const DEPLOYMENT_KEY = "deployment.json";

/** Holds an empty object, named after its message, for each retry that is under way. */
export const RETRY_MARKS = "retries/";

/** After this many, a message goes to the dead-letter queue. */
export const MAX_DELIVERIES = 5;

export const QUEUE_NAMES: readonly QueueName[] = ["requests", "tasks", "batches"];

export function forEachQueue<Value>(make: (name: QueueName) => Value): Record<QueueName, Value> {
  return { requests: make("requests"), tasks: make("tasks"), batches: make("batches") };
}

/** Where a stack's parts are. Every function gets the same record in its environment. */
export const deploymentSchema = z.object({
  bucket: z.string(),
  region: z.string(),
  queues: z.object(forEachQueue(() => z.object({ url: z.string() }))),
});

export type Deployment = z.infer<typeof deploymentSchema>;
