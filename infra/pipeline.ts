import { Duration, Stack, TimeZone, Validations } from "aws-cdk-lib";
import { Rule, Schedule as RuleSchedule, RuleTargetInput } from "aws-cdk-lib/aws-events";
import { LambdaFunction } from "aws-cdk-lib/aws-events-targets";
import { PolicyStatement } from "aws-cdk-lib/aws-iam";
import type { IFunction } from "aws-cdk-lib/aws-lambda";
import { SqsEventSource } from "aws-cdk-lib/aws-lambda-event-sources";
import type { LogGroup } from "aws-cdk-lib/aws-logs";
import { EventType } from "aws-cdk-lib/aws-s3";
import { SqsDestination } from "aws-cdk-lib/aws-s3-notifications";
import { Schedule, ScheduleExpression } from "aws-cdk-lib/aws-scheduler";
import { LambdaInvoke } from "aws-cdk-lib/aws-scheduler-targets";
import type { IQueue } from "aws-cdk-lib/aws-sqs";
import { Construct } from "constructs";
import { forEachQueue, QUEUE_NAMES, RETRY_MARKS } from "../shared/pipeline/deployment.ts";
import type { Resources } from "./access.ts";
import { dataBucket } from "./data-bucket.ts";
import { CONSUMERS, FUNCTION_NAMES, type FunctionName } from "./functions.ts";
import type { StackOptions } from "./options.ts";
import { workQueues } from "./queues.ts";
import { keptLogs, StageFunction } from "./stage-function.ts";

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
    if (trainer.asImage) this.keepTrainerActive();
    if (options.retrainSchedule !== null) this.scheduleRetraining(options.retrainSchedule, options.timeZone);
  }

  /** No function that these events reach may write under either prefix, so they cannot loop. */
  private watchBucket(): void {
    const { bucket, queues } = this.resources;
    const requests = new SqsDestination(queues.requests);
    bucket.addEventNotification(EventType.OBJECT_CREATED, requests, { prefix: "datasets/" });
    bucket.addEventNotification(EventType.OBJECT_REMOVED, requests, { prefix: "datasets/" });
    bucket.addEventNotification(EventType.OBJECT_CREATED, new SqsDestination(queues.batches), {
      prefix: "batches/",
    });
  }

  private consumeQueues(trainers: number): void {
    const { bucket, queues, deadLetters } = this.resources;
    const marks = new PolicyStatement({
      actions: ["s3:GetObject", "s3:PutObject", "s3:DeleteObject", "s3:DeleteObjectVersion"],
      resources: [bucket.arnForObjects(`${RETRY_MARKS}*`)],
    });
    for (const name of QUEUE_NAMES) {
      const consumer = this.functions[CONSUMERS[name]];
      consumer.addEventSource(oneAtATime(queues[name], name === "tasks" ? trainers : MIN_WORKERS));
      consumer.addToRolePolicy(marks);
    }
    this.functions["dead-letter"].addEventSource(oneAtATime(deadLetters, MIN_WORKERS));
  }

  /**
   * Lambda lets an image that is idle for weeks go inactive, and refuses its next invocation. That task would
   * then stay hidden in its queue for a quarter of an hour, so the trainer gets an empty batch every day.
   */
  private keepTrainerActive(): void {
    new Rule(this, "KeepTrainerActive", {
      schedule: RuleSchedule.rate(Duration.days(1)),
      targets: [
        new LambdaFunction(this.functions.train, { event: RuleTargetInput.fromObject({ Records: [] }) }),
      ],
    });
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
  const { queues, deadLetters } = workQueues(scope);
  const deployment = {
    bucket: bucket.bucketName,
    region: Stack.of(scope).region,
    queues: forEachQueue((name) => ({ url: queues[name].queueUrl })),
  };
  return { bucket, queues, deadLetters, deployment };
}

/** A message that exhausts a function's time or memory must not take others down with it. */
function oneAtATime(queue: IQueue, maxConcurrency: number): SqsEventSource {
  return new SqsEventSource(queue, { batchSize: 1, maxConcurrency, reportBatchItemFailures: true });
}
