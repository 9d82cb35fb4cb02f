import type { SQSRecord } from "aws-lambda";
import { MAX_DELIVERIES, RETRY_MARKS } from "../../shared/pipeline/deployment.ts";
import type { QueueName } from "../../shared/pipeline/messages.ts";
import { deliverAgain, deliveryOf, type SqsHandler } from "./consumers.ts";
import type { AwsContext } from "./context.ts";

const markOf = ({ messageId }: SQSRecord): string => RETRY_MARKS + messageId;

/**
 * Work that runs out of time or memory would do so at every delivery. SQS cannot tell that from a throttled
 * start, so each retry leaves a mark while it runs. A message whose mark has outlived the function's time
 * limit is hurried on to the dead-letter queue. First deliveries, which are nearly all, pay nothing for this.
 */
export function retryKilledWorkOnce(aws: AwsContext, queue: QueueName, consume: SqsHandler): SqsHandler {
  const { store, now } = aws.services;
  return async (event, context) => {
    // The stack's mappings deliver one message at a time.
    const [record] = event.Records;
    if (!record || deliveryOf(record) === 1) return consume(event, context);
    const mark = await store.stat(markOf(record));
    const isLast = deliveryOf(record) >= MAX_DELIVERIES;
    if (isLast) await store.delete([markOf(record)]);
    if (mark && now().getTime() - mark.modified > context.getRemainingTimeInMillis()) {
      aws.logger.error("message-killed", { queue, delivery: deliveryOf(record) });
      await deliverAgain(aws, queue, record, 0);
      return { batchItemFailures: [{ itemIdentifier: record.messageId }] };
    }
    if (!isLast) await store.put(markOf(record), new Uint8Array());
    const response = await consume(event, context);
    await store.delete([markOf(record)]);
    return response;
  };
}
