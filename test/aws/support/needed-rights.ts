import type { Call } from "./emulator.ts";

const SQS_ACTIONS: Record<string, string> = { SendMessageBatch: "SendMessage" };

/** The IAM actions and resources that AWS checks for a request, read off the wire. */
export function neededRights({ method, url, operation, body }: Call): [action: string, resource: string][] {
  if (operation) {
    const [account, queue] = new URL((body as { QueueUrl: string }).QueueUrl).pathname.slice(1).split("/");
    return [[`sqs:${SQS_ACTIONS[operation] ?? operation}`, `arn:aws:sqs:us-east-1:${account}:${queue}`]];
  }
  const resource = `arn:aws:s3:::${decodeURIComponent(url.pathname.slice(1)).replace(/\/$/, "")}`;
  const query = url.searchParams;
  if (query.has("list-type")) return [["s3:ListBucket", resource]];
  if (query.has("versions")) return [["s3:ListBucketVersions", resource]];
  if (query.has("versioning")) return [["s3:GetBucketVersioning", resource]];
  if (query.has("delete")) {
    return [...String(body).matchAll(/<Key>(.*?)<\/Key>(<VersionId>)?/g)].map(([, key, version]) => [
      version ? "s3:DeleteObjectVersion" : "s3:DeleteObject",
      `${resource}/${key}`,
    ]);
  }
  if (method === "DELETE")
    return [[query.has("uploadId") ? "s3:AbortMultipartUpload" : "s3:DeleteObject", resource]];
  if (method === "PUT" || method === "POST") return [["s3:PutObject", resource]];
  // Without the right to list, an absent object would be reported as forbidden.
  return [
    ["s3:GetObject", resource],
    ["s3:ListBucket", resource.split("/")[0]],
  ];
}
