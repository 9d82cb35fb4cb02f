import { Stack } from "aws-cdk-lib";
import { PolicyStatement } from "aws-cdk-lib/aws-iam";
import { AwsCustomResource, AwsCustomResourcePolicy, PhysicalResourceId } from "aws-cdk-lib/custom-resources";
import type { Construct } from "constructs";
import { PUBLIC_FORMAT } from "../shared/contracts/files.ts";
import { DEPLOYMENT_KEY } from "../shared/pipeline/deployment.ts";
import type { Pipeline } from "./pipeline.ts";

/** Tells the command line where the queues are. It goes with the stack, though the bucket stays. */
export function recordDeployment(scope: Construct, { resources, logGroup }: Pipeline): void {
  const { bucket, deployment } = resources;
  const place = { Bucket: bucket.bucketName, Key: DEPLOYMENT_KEY };
  new AwsCustomResource(scope, "DeploymentRecord", {
    onUpdate: {
      service: "S3",
      action: "PutObject",
      parameters: { ...place, Body: Stack.of(scope).toJsonString({ format: PUBLIC_FORMAT, ...deployment }) },
      // A new bucket then makes a new resource, and the old bucket's record is removed.
      physicalResourceId: PhysicalResourceId.of(bucket.bucketName),
    },
    onDelete: {
      service: "S3",
      action: "DeleteObject",
      parameters: place,
      ignoreErrorCodesMatching: "NoSuchBucket|AccessDenied",
    },
    policy: AwsCustomResourcePolicy.fromStatements([
      new PolicyStatement({
        actions: ["s3:PutObject", "s3:DeleteObject"],
        resources: [bucket.arnForObjects(DEPLOYMENT_KEY)],
      }),
    ]),
    installLatestAwsSdk: false,
    logGroup,
  });
}
