import { S3Client } from "@aws-sdk/client-s3";
import { SQSClient } from "@aws-sdk/client-sqs";

export interface AwsAddress {
  /** Left out, the SDK finds the region as the AWS command line does. */
  readonly region?: string;
  /** A server that stands in for AWS. */
  readonly endpoint?: string;
}

/** A stalled connection is given up and tried again, well before a Lambda's own time runs out. */
const RETRIES_AND_TIMEOUTS = {
  maxAttempts: 5,
  requestHandler: { connectionTimeout: 5_000, socketTimeout: 60_000 },
};

export function s3Client(address: AwsAddress): S3Client {
  return new S3Client({
    ...RETRIES_AND_TIMEOUTS,
    ...address,
    // A stand-in has no host name for each bucket.
    forcePathStyle: address.endpoint !== undefined,
    followRegionRedirects: true,
  });
}

export function sqsClient(address: AwsAddress): SQSClient {
  // Queue URLs are read from the bucket, so they must not choose where signed requests go.
  return new SQSClient({ ...RETRIES_AND_TIMEOUTS, ...address, useQueueUrlAsEndpoint: false });
}

/** Consecutive parts of a list, for services that take only so many entries in one call. */
export function* slices<Entry>(list: readonly Entry[], size: number): Generator<readonly Entry[]> {
  for (let start = 0; start < list.length; start += size) yield list.slice(start, start + size);
}
