import { register } from "node:module";
import { CreateBucketCommand } from "@aws-sdk/client-s3";
import {
  CreateQueueCommand,
  DeleteMessageCommand,
  type Message,
  ReceiveMessageCommand,
} from "@aws-sdk/client-sqs";
import { s3Client, sqsClient } from "../../../shared/storage/aws-clients.ts";

/** One request that the real SDK made. */
export interface Call {
  /** The access key that signed it. */
  readonly caller: string;
  readonly method: string;
  readonly url: URL;
  /** For SQS, such as `SendMessageBatch`. */
  readonly operation?: string;
  readonly body: unknown;
}

/** Answers in the emulator's place: before it acts, or `afterActing`, as when a reply is lost. */
export interface Fault {
  readonly status: number;
  readonly body: string;
  readonly afterActing?: boolean;
}

export function s3Fault(status: number, code: string): Fault {
  return { status, body: `<Error><Code>${code}</Code><Message>${code}</Message></Error>` };
}

// fauxqs imports node:sqlite, which Node 20 lacks, for a persistence mode that is not used here.
const WITHOUT_SQLITE = `export const resolve = (name, context, next) => name === "node:sqlite"
  ? { url: "data:text/javascript,export class DatabaseSync {}", shortCircuit: true } : next(name, context);`;

export type Emulator = Awaited<ReturnType<typeof startEmulator>>;

/** All that a process needs to reach the emulator, and nothing else. */
export const environmentFor = ({ endpoint }: Emulator, caller: string) => ({
  AWS_ACCESS_KEY_ID: caller,
  AWS_SECRET_ACCESS_KEY: "test",
  AWS_REGION: "us-east-1",
  AWS_ENDPOINT_URL: endpoint,
  AWS_EC2_METADATA_DISABLED: "true",
  AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: "true",
});

/** S3 and SQS on loopback. */
export async function startEmulator() {
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";
  register(`data:text/javascript,${encodeURIComponent(WITHOUT_SQLITE)}`);
  const { buildApp } = await import("fauxqs");
  const server = buildApp({ logger: false, ordering: { seed: 1 } });
  let intercept: (call: Call) => Fault | undefined = () => undefined;
  const lateFaults = new WeakMap<object, Fault>();

  server.addHook("preHandler", async (request, reply) => {
    const fault = intercept({
      caller: /Credential=([^/]+)/.exec(request.headers.authorization ?? "")?.[1] ?? "",
      method: request.method,
      url: new URL(request.url, "http://127.0.0.1"),
      operation: request.headers["x-amz-target"]?.toString().split(".")[1],
      body: request.body,
    });
    if (fault?.afterActing) lateFaults.set(request, fault);
    else if (fault) await reply.status(fault.status).send(fault.body);
  });
  server.addHook("onSend", (request, reply, payload, done) => {
    const fault = lateFaults.get(request);
    if (fault) reply.status(fault.status);
    done(null, fault?.body ?? payload);
  });

  const endpoint = await server.listen({ host: "127.0.0.1", port: 0 });
  const s3 = s3Client({ endpoint });
  const sqs = sqsClient({ endpoint });
  let made = 0;
  return {
    endpoint,
    s3,
    sqs,
    intercept(interceptor: typeof intercept = () => undefined) {
      intercept = interceptor;
    },
    async makeBucket(name = `bucket-${++made}`) {
      await s3.send(new CreateBucketCommand({ Bucket: name }));
      return name;
    },
    /** Many objects at once, without the cost of the SDK. */
    async fill(bucket: string, keys: readonly string[]) {
      for (const key of keys) await server.inject({ method: "PUT", url: `/${bucket}/${key}`, payload: "x" });
    },
    async makeQueue(name = `queue-${++made}`) {
      return (await sqs.send(new CreateQueueCommand({ QueueName: name }))).QueueUrl as string;
    },
    /** Removes and returns up to `most` of the messages that are waiting. */
    async take(QueueUrl: string, most = 10): Promise<Message[]> {
      const { Messages = [] } = await sqs.send(
        new ReceiveMessageCommand({ QueueUrl, MaxNumberOfMessages: most }),
      );
      for (const { ReceiptHandle } of Messages)
        await sqs.send(new DeleteMessageCommand({ QueueUrl, ReceiptHandle }));
      return Messages;
    },
    async stop() {
      s3.destroy();
      sqs.destroy();
      await server.close();
    },
  };
}
