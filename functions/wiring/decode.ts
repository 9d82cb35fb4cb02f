import * as z from "zod";
import {
  batchMessageSchema,
  type Envelope,
  envelopeForKey,
  runRequestSchema,
  taskMessageSchema,
} from "../../shared/pipeline/messages.ts";

/** The queues share a dead-letter queue, so a message's own fields say which it was sent to. */
const sentSchema = z.union([
  runRequestSchema.transform((message): Envelope => ({ queue: "requests", message })),
  taskMessageSchema.transform((message): Envelope => ({ queue: "tasks", message })),
  batchMessageSchema.strict().transform((message): Envelope => ({ queue: "batches", message })),
]);

/** Only the key is checked. Powertools' schema for this event would refuse an upload made over IPv6. */
const bucketEventSchema = z.object({
  Records: z.array(z.object({ s3: z.object({ object: z.object({ key: z.string() }) }) })),
});

/** S3 sends one when the bucket's notifications are saved. */
const testEventSchema = z.object({ Event: z.literal("s3:TestEvent") });

/** What a message on a queue asks for, whether S3 sent it or we did. Throws for anything else. */
export function decodeBody(body: string): Envelope[] {
  const json: unknown = JSON.parse(body);
  if (testEventSchema.safeParse(json).success) return [];
  const event = bucketEventSchema.safeParse(json);
  if (!event.success) return [sentSchema.parse(json)];
  return event.data.Records.flatMap(
    ({ s3 }) => envelopeForKey(decodeURIComponent(s3.object.key.replaceAll("+", " "))) ?? [],
  );
}
