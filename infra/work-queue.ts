import { Duration } from "aws-cdk-lib";
import { Queue, QueueEncryption } from "aws-cdk-lib/aws-sqs";
import { Construct } from "constructs";
import type { QueueName } from "../shared/pipeline/messages.ts";
import { CONSUMERS, FUNCTIONS, type FunctionName, MAX_DELIVERIES } from "./functions.ts";

/** Lets the rest of a dataset's files arrive before the first one's event is acted on. */
const UPLOAD_DELAY = Duration.seconds(5);

/**
 * AWS advises six times the function's timeout, to ride out throttling. Here the mappings' own limits keep
 * throttling away, and six times would leave a killed training task waiting for an hour and a half.
 */
function hiddenWhile(consumer: FunctionName): Duration {
  return Duration.seconds(FUNCTIONS[consumer].seconds + 30);
}

/** A queue and its dead-letter queue. */
export class WorkQueue extends Construct {
  readonly queue: Queue;
  readonly deadLetters: Queue;

  constructor(scope: Construct, name: QueueName) {
    super(scope, name);
    // S3 cannot send events to a queue that is encrypted with the AWS-managed KMS key.
    const common = { encryption: QueueEncryption.SQS_MANAGED, enforceSSL: true };
    this.deadLetters = new Queue(this, "DeadLetters", {
      ...common,
      retentionPeriod: Duration.days(14),
      visibilityTimeout: hiddenWhile("dead-letter"),
    });
    this.queue = new Queue(this, "Queue", {
      ...common,
      // Shorter than the dead-letter queue's, since a message keeps its age when it moves there.
      retentionPeriod: Duration.days(7),
      visibilityTimeout: hiddenWhile(CONSUMERS[name]),
      deliveryDelay: name === "requests" ? UPLOAD_DELAY : undefined,
      deadLetterQueue: { queue: this.deadLetters, maxReceiveCount: MAX_DELIVERIES },
    });
  }
}
