import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PutBucketNotificationConfigurationCommand, PutObjectCommand } from "@aws-sdk/client-s3";
import {
  ChangeMessageVisibilityCommand,
  CreateQueueCommand,
  DeleteMessageCommand,
  ReceiveMessageCommand,
} from "@aws-sdk/client-sqs";
import { stageBundles } from "../../../app/local/stack-project.ts";
import { FUNCTIONS, type FunctionName } from "../../../infra/functions.ts";
import { bundleFunctions } from "../../../scripts/build-aws.ts";
import { S3Store } from "../../../shared/storage/s3-store.ts";
import { allows, type Json, type Statement, synthesise, type Template } from "../../infra/template.ts";
import { scratchFolder } from "../../support/cli.ts";
import { type Call, type Emulator, environmentFor, s3Fault, startEmulator } from "./emulator.ts";
import { type LambdaProcess, startLambda } from "./lambda-process.ts";
import { neededRights } from "./needed-rights.ts";

export interface RecordedCall extends Call {
  /** The rights that it needed and its caller lacks. */
  readonly refused: readonly string[][];
}

/**
 * The synthesised template, brought to life on loopback: its queues and notifications in fauxqs, each staged
 * bundle in a process of its own, and every SDK call held to its role's policy.
 */
export async function deployOnEmulator(runtime = process.env.SKILLSCOPE_LAMBDA_RUNTIME) {
  // Outside the checkout, where a bundle cannot borrow a package that it failed to include.
  const scratch = scratchFolder();
  const staged = scratch.path();
  const contents = await bundleFunctions(staged);
  await stageBundles(staged);
  const { template } = synthesise();
  const aws = await startEmulator();
  const bucket = await createResources(aws, template);
  const calls = enforcePolicies(aws, template);

  /** The access key doubles as the caller's name. */
  const environmentOf = (caller: string) => environmentFor(aws, caller);
  const start = (stage: FunctionName, variables = {}) => {
    const { handler, Environment } = template.functions.find((lambda) => lambda.stage === stage);
    const environment = { ...Environment.Variables, ...environmentOf(stage), ...variables };
    return startLambda({ folder: join(staged, FUNCTIONS[stage].bundle), handler, environment, runtime });
  };
  const warm = new Map<FunctionName, LambdaProcess>();
  const retired: LambdaProcess[] = [];
  const invocations: FunctionName[] = [];
  const invoke = async (stage: FunctionName, event: object) => {
    if (!warm.has(stage)) warm.set(stage, await start(stage));
    invocations.push(stage);
    return warm.get(stage)?.invoke(event);
  };
  const settle = async () => {
    while (await deliverOnce(aws, template, invoke));
  };

  return {
    ...{
      aws,
      bucket,
      staged,
      contents,
      template,
      calls,
      warm,
      invocations,
      environmentOf,
      start,
      invoke,
      settle,
    },
    store: new S3Store(aws.s3, bucket),
    /** A cold start, as after a deployment. */
    async restart(stage: FunctionName, variables: object) {
      const [old, fresh] = [warm.get(stage), await start(stage, variables)];
      old?.stop();
      if (old) retired.push(old);
      warm.set(stage, fresh);
      return fresh;
    },
    log: () => [...retired, ...warm.values()].map((lambda) => lambda.log()).join(""),
    /** Keeps the queues moving while someone waits on the stack. */
    async during<Result>(waiting: Promise<Result>): Promise<Result> {
      const ended = waiting.then(
        () => true,
        () => true,
      );
      do await settle();
      while (!(await Promise.race([ended, sleep(50, false)])));
      return waiting;
    },
    async stop() {
      for (const lambda of warm.values()) lambda.stop();
      await aws.stop();
      scratch.remove();
    },
  };
}

/** The queues' delays are left out, so that nothing waits on the clock. */
async function createResources({ s3, sqs, makeBucket }: Emulator, template: Template): Promise<string> {
  const Bucket = await makeBucket(template.all("AWS::S3::Bucket")[0].name);
  for (const { name, RedrivePolicy, VisibilityTimeout } of template.all("AWS::SQS::Queue")) {
    const Attributes = {
      VisibilityTimeout: `${VisibilityTimeout}`,
      RedrivePolicy: JSON.stringify(RedrivePolicy),
    };
    await sqs.send(new CreateQueueCommand({ QueueName: name, Attributes }));
  }
  const NotificationConfiguration = { QueueConfigurations: template.notifications };
  await s3.send(new PutBucketNotificationConfigurationCommand({ Bucket, NotificationConfiguration }));
  const { parameters } = JSON.parse(template.all("Custom::AWS")[0].Create);
  await s3.send(new PutObjectCommand(parameters));
  return Bucket;
}

/** Refuses what AWS would refuse, and records every right that was asked for. */
function enforcePolicies(aws: Emulator, template: Template) {
  const policies = new Map<string, Statement[]>(
    template.functions.map(({ stage, statements }) => [stage, statements]),
  );
  policies.set("operator", template.statementsOf("OperatorPolicy"));
  const calls: RecordedCall[] = [];
  aws.intercept((call) => {
    const statements = policies.get(call.caller);
    if (!statements) return undefined;
    const refused = neededRights(call).filter((right) => !allows(statements, ...right));
    calls.push({ ...call, body: undefined, refused });
    return refused.length === 0 ? undefined : s3Fault(403, "AccessDenied");
  });
  return calls;
}

/** Does what the event source mappings do, once each. Says whether there was any message. */
async function deliverOnce(
  { sqs }: Emulator,
  template: Template,
  invoke: (stage: FunctionName, event: object) => Promise<Json>,
) {
  let delivered = false;
  for (const { EventSourceArn, FunctionName } of template.all("AWS::Lambda::EventSourceMapping")) {
    const QueueUrl = `http://127.0.0.1/${EventSourceArn.split(":").slice(-2).join("/")}`;
    const { Messages = [] } = await sqs.send(
      new ReceiveMessageCommand({ QueueUrl, MessageSystemAttributeNames: ["All"] }),
    );
    for (const { MessageId, ReceiptHandle, Body, Attributes } of Messages) {
      delivered = true;
      const { stage } = template.functions.find(({ name }) => name === FunctionName);
      const record = {
        messageId: MessageId,
        receiptHandle: ReceiptHandle,
        body: Body,
        attributes: Attributes,
        eventSourceARN: EventSourceArn,
      };
      const { batchItemFailures } = await invoke(stage, { Records: [record] });
      const message = { QueueUrl, ReceiptHandle };
      if (batchItemFailures.length === 0) await sqs.send(new DeleteMessageCommand(message));
      else await sqs.send(new ChangeMessageVisibilityCommand({ ...message, VisibilityTimeout: 0 }));
    }
  }
  return delivered;
}
