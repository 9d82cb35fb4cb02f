import { InputError, parseInput, quote } from "../../shared/contracts/errors.ts";
import { DEPLOYMENT_KEY, deploymentSchema, forEachQueue } from "../../shared/pipeline/deployment.ts";
import type { Queues } from "../../shared/pipeline/services.ts";
import { readRecord } from "../../shared/pipeline/stored.ts";
import { s3Client, sqsClient } from "../../shared/storage/aws-clients.ts";
import { S3Store } from "../../shared/storage/s3-store.ts";
import { SqsQueue } from "../../shared/storage/sqs-queue.ts";
import type { Store } from "../../shared/storage/store.ts";

/** Opens `s3://bucket`. The queues are there only while a stack is deployed on that bucket. */
export async function connectBucket(url: string): Promise<{ store: Store; queues?: Queues }> {
  const bucket = /^s3:\/\/([a-z0-9][a-z0-9.-]{1,61}[a-z0-9])\/?$/.exec(url)?.[1];
  if (bucket === undefined) {
    const problem = `${quote(url)} does not name a bucket. Write s3://bucket-name, with no folder after it.`;
    throw new InputError("bad-store", problem);
  }
  // The warning is about later releases of the SDK, which our users can do nothing about.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";
  const endpoint = process.env.AWS_ENDPOINT_URL_S3 || process.env.AWS_ENDPOINT_URL || undefined;
  const store = new S3Store(s3Client({ endpoint }), bucket);
  const record = await readRecord(store, DEPLOYMENT_KEY).catch((error: Error) => {
    throw explained(error, bucket);
  });
  if (!record) return { store };
  const deployment = parseInput(deploymentSchema, record, "bad-store", { file: DEPLOYMENT_KEY });
  // A copy of a deployed bucket has the record too, but the stack does not work on the copy.
  if (deployment.bucket !== bucket) return { store };
  const sqs = sqsClient({ region: deployment.region });
  return { store, queues: forEachQueue((name) => new SqsQueue(sqs, deployment.queues[name].url)) };
}

/** The SDK's errors on first contact, in terms of what to do about them. */
function explained(error: Error, bucket: string): Error {
  if (error.message.includes("Region is missing")) {
    return new InputError("no-region", "No AWS region is set. Set AWS_REGION, or run: aws configure");
  }
  switch (error.name) {
    case "NoSuchBucket":
      return new InputError(
        "no-bucket",
        `There is no bucket ${quote(bucket)}. Use the stack's Store output.`,
      );
    case "CredentialsProviderError":
    case "TokenProviderError":
      return new InputError(
        "no-credentials",
        "No usable AWS credentials were found. Sign in, or set AWS_PROFILE.",
      );
    case "InvalidAccessKeyId":
    case "SignatureDoesNotMatch":
    case "ExpiredToken":
    case "InvalidToken":
      return new InputError(
        "bad-credentials",
        `AWS refused your credentials (${error.name}). Sign in again.`,
      );
    case "AccessDenied":
      return new InputError(
        "access-denied",
        `You may not read ${quote(bucket)}. Ask for the stack's OperatorPolicy.`,
      );
  }
  if (error instanceof InputError) return error;
  return new Error(`The bucket ${quote(bucket)} could not be read: ${error.message || error.name}`, {
    cause: error,
  });
}
