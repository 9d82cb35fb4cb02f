import * as z from "zod";
import { batchNameOf, isBatchPath, isDatasetName, isDatasetPath } from "./names.ts";

const dataset = z.string().refine(isDatasetName);

/** "Look at this dataset again." What follows depends on the Store, so a repeat does no harm. */
export const runRequestSchema = z.discriminatedUnion("reason", [
  // A local queue dies with its process, so whoever starts a new one says that its tasks were lost.
  z.object({ dataset, reason: z.literal("upload"), tasksLost: z.boolean().optional() }),
  z.object({ dataset, reason: z.literal("retrain"), scheduled: z.boolean().optional() }),
  // An explicit request may repeat a run. Naming the last run that the caller saw keeps a replay from doing so.
  z.object({ dataset, reason: z.literal("train"), afterRun: z.int().min(0) }),
]);
export type RunRequest = z.infer<typeof runRequestSchema>;

export const taskMessageSchema = z.object({ dataset, run: z.int().min(1), task: z.int().min(0) });
export type TaskMessage = z.infer<typeof taskMessageSchema>;

/** Without a file it means every batch of the dataset that is still waiting. */
export const batchMessageSchema = z.object({ dataset, file: z.string().refine(isBatchPath).optional() });
export type BatchMessage = z.infer<typeof batchMessageSchema>;

export interface Messages {
  readonly requests: RunRequest;
  readonly tasks: TaskMessage;
  readonly batches: BatchMessage;
}

export type QueueName = keyof Messages;

/** A message together with the queue that it travels on. */
export type Envelope = {
  [Name in QueueName]: { readonly queue: Name; readonly message: Messages[Name] };
}[QueueName];

/** What a change to an object asks of the pipeline, if anything. */
export function envelopeForKey(key: string): Envelope | undefined {
  const [area, name = "", ...rest] = key.split("/");
  const file = rest.join("/");
  if (!isDatasetName(name)) return undefined;
  if (area === "datasets" && isDatasetPath(file)) {
    return { queue: "requests", message: { dataset: name, reason: "upload" } };
  }
  const batch = batchNameOf(file);
  if (area === "batches" && isBatchPath(batch))
    return { queue: "batches", message: { dataset: name, file: batch } };
  return undefined;
}
