import { Duration } from "aws-cdk-lib";
import { Queue, QueueEncryption } from "aws-cdk-lib/aws-sqs";
import { Construct } from "constructs";
import { forEachQueue, MAX_DELIVERIES } from "../shared/pipeline/deployment.ts";
import type { QueueName } from "../shared/pipeline/messages.ts";
import { CONSUMERS, FUNCTIONS, type FunctionName } from "./functions.ts";

/** Lets the rest of a dataset's files arrive before the first one's event is acted on. */
const UPLOAD_DELAY = Duration.seconds(5);

/** S3 cannot send events to a queue that is encrypted with the AWS-managed KMS key. */
const SECURED = { encryption: QueueEncryption.SQS_MANAGED, enforceSSL: true };

/**
 * AWS advises six times the function's timeout, to ride out throttling. Here the mappings' own limits keep
 * throttling away, and six times would leave a killed training task waiting for an hour and a half.
 */
function visibilityTimeoutOf(consumer: FunctionName): Duration {
  return Duration.seconds(FUNCTIONS[consumer].seconds + 30);
}

export interface Queues {
  readonly queues: Readonly<Record<QueueName, Queue>>;
  /** One for all, since each queue that is read may take two of the account's concurrent functions. */
  readonly deadLetters: Queue;
}

export function workQueues(scope: Construct): Queues {
  const deadLetters = new Queue(scope, "DeadLetters", {
    ...SECURED,
    retentionPeriod: Duration.days(14),
    visibilityTimeout: visibilityTimeoutOf("dead-letter"),
  });
  const queues = forEachQueue(
    (name) =>
      // The path is the queue's identity: under another, an upgrade would replace it and lose its messages.
      new Queue(new Construct(scope, name), "Queue", {
        ...SECURED,
        // Shorter than the dead-letter queue's, since a message keeps its age when it moves there.
        retentionPeriod: Duration.days(7),
        visibilityTimeout: visibilityTimeoutOf(CONSUMERS[name]),
        deliveryDelay: name === "requests" ? UPLOAD_DELAY : undefined,
        deadLetterQueue: { queue: deadLetters, maxReceiveCount: MAX_DELIVERIES },
      }),
  );
  return { queues, deadLetters };
}
