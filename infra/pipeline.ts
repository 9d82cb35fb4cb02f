import { Stack, TimeZone, Validations } from "aws-cdk-lib";
import type { IFunction } from "aws-cdk-lib/aws-lambda";
import { SqsEventSource } from "aws-cdk-lib/aws-lambda-event-sources";
import type { LogGroup } from "aws-cdk-lib/aws-logs";
import { EventType } from "aws-cdk-lib/aws-s3";
import { SqsDestination } from "aws-cdk-lib/aws-s3-notifications";
import { Schedule, ScheduleExpression } from "aws-cdk-lib/aws-scheduler";
import { LambdaInvoke } from "aws-cdk-lib/aws-scheduler-targets";
import type { IQueue } from "aws-cdk-lib/aws-sqs";
import { Construct } from "constructs";
import { forEachQueue, QUEUE_NAMES } from "../shared/pipeline/deployment.ts";
import type { Resources } from "./access.ts";
import { dataBucket } from "./data-bucket.ts";
import { CONSUMERS, FUNCTION_NAMES, type FunctionName } from "./functions.ts";
import type { StackOptions } from "./options.ts";
import { keptLogs, StageFunction } from "./stage-function.ts";
import { WorkQueue } from "./work-queue.ts";

/** The least that a mapping's concurrency can be limited to. */
const MIN_WORKERS = 2;

/** The bucket, the queues and the functions, and what triggers what. */
export class Pipeline extends Construct {
  readonly resources: Resources;
  readonly logGroup: LogGroup;
  readonly functions = {} as Record<FunctionName, IFunction>;

  constructor(scope: Construct, options: StackOptions, staged: string) {
    super(scope, "Pipeline");
    this.resources = sharedResources(this, options);
    this.logGroup = keptLogs(this, "Logs");
    const common = { resources: this.resources, logGroup: this.logGroup, staged };
    const trainer = { ...common, memory: options.trainMemory, asImage: options.trainerPackage === "image" };
    for (const name of FUNCTION_NAMES) {
      this.functions[name] = new StageFunction(this, name, name === "train" ? trainer : common).function;
    }
    this.watchBucket();
    this.consumeQueues(options.trainers);
    if (options.retrainSchedule !== null) this.scheduleRetraining(options.retrainSchedule, options.timeZone);
  }

  /** No function that these events reach may write under either prefix, so they cannot loop. */
  private watchBucket(): void {
    const { bucket, queues } = this.resources;
    const requests = new SqsDestination(queues.requests.queue);
    bucket.addEventNotification(EventType.OBJECT_CREATED, requests, { prefix: "datasets/" });
    bucket.addEventNotification(EventType.OBJECT_REMOVED, requests, { prefix: "datasets/" });
    bucket.addEventNotification(EventType.OBJECT_CREATED, new SqsDestination(queues.batches.queue), {
      prefix: "batches/",
    });
  }

  private consumeQueues(trainers: number): void {
    for (const name of QUEUE_NAMES) {
      const { queue, deadLetters } = this.resources.queues[name];
      this.functions[CONSUMERS[name]].addEventSource(
        oneAtATime(queue, name === "tasks" ? trainers : MIN_WORKERS),
      );
      this.functions["dead-letter"].addEventSource(oneAtATime(deadLetters, MIN_WORKERS));
    }
  }

  private scheduleRetraining(expression: string, timeZone: string): void {
    new Schedule(this, "Retraining", {
      description: "Retrains each dataset that has new labels or batches",
      schedule: ScheduleExpression.expression(expression, TimeZone.of(timeZone)),
      target: new LambdaInvoke(this.functions.retrain, { retryAttempts: 5 }),
    });
    for (const role of Stack.of(this).node.children.filter(({ node }) =>
      node.id.startsWith("SchedulerRole"),
    )) {
      Validations.of(role).acknowledge({ id: "AwsSolutions-IAM5", reason: "The versions of one function." });
    }
  }
}

function sharedResources(scope: Construct, { existingBucket }: StackOptions): Resources {
  const bucket = dataBucket(scope, existingBucket);
  const queues = forEachQueue((name) => new WorkQueue(scope, name));
  return {
    bucket,
    queues,
    deployment: {
      bucket: bucket.bucketName,
      region: Stack.of(scope).region,
      queues: forEachQueue((name) => ({
        url: queues[name].queue.queueUrl,
        deadLetterArn: queues[name].deadLetters.queueArn,
      })),
    },
  };
}

/** A message that exhausts a function's time or memory must not take others down with it. */
function oneAtATime(queue: IQueue, maxConcurrency: number): SqsEventSource {
  return new SqsEventSource(queue, { batchSize: 1, maxConcurrency, reportBatchItemFailures: true });
}
