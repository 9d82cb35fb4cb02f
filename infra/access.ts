import { PolicyStatement } from "aws-cdk-lib/aws-iam";
import type { IBucket } from "aws-cdk-lib/aws-s3";
import type { Deployment } from "../shared/pipeline/deployment.ts";
import type { Area } from "../shared/pipeline/keys.ts";
import type { Access } from "./functions.ts";
import type { Queues } from "./queues.ts";

/** What the stages share. */
export interface Resources extends Queues {
  readonly bucket: IBucket;
  readonly deployment: Deployment;
}

/** Written out, because CDK's grants add actions that nothing here uses. */
export function accessStatements({ bucket, queues }: Resources, access: Access): PolicyStatement[] {
  const under = (prefixes: readonly Area[]): string[] =>
    prefixes.map((prefix) => bucket.arnForObjects(`${prefix}/*`));
  return [
    // Not narrowed to prefixes: without this right, S3 reports an absent object as forbidden.
    { actions: ["s3:ListBucket"], resources: [bucket.bucketArn] },
    // An existing bucket may keep versions, and then a deletion has to find and remove each one.
    {
      actions: ["s3:GetBucketVersioning", "s3:ListBucketVersions"],
      resources: access.deletes.length > 0 ? [bucket.bucketArn] : [],
    },
    { actions: ["s3:GetObject"], resources: under(access.reads) },
    { actions: ["s3:PutObject", "s3:AbortMultipartUpload"], resources: under(access.writes) },
    { actions: ["s3:DeleteObject", "s3:DeleteObjectVersion"], resources: under(access.deletes) },
    { actions: ["sqs:SendMessage"], resources: access.sends.map((name) => queues[name].queueArn) },
  ]
    .filter(({ resources }) => resources.length > 0)
    .map((statement) => new PolicyStatement(statement));
}
