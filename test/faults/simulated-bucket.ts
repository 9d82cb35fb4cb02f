import { createHash } from "node:crypto";
import { NoSuchKey, NotFound, S3ServiceException } from "@aws-sdk/client-s3";

export interface Command {
  readonly constructor: { readonly name: string };
  // biome-ignore lint/suspicious/noExplicitAny: the input of whichever SDK command this is
  readonly input: any;
}

export function s3Error(httpStatusCode: number, name: string, attempts = 1) {
  return new S3ServiceException({ name, $fault: "server", $metadata: { httpStatusCode, attempts } });
}

interface Stored {
  readonly bytes: Uint8Array;
  readonly ETag: string;
  readonly LastModified: Date;
  readonly Metadata?: object;
}

/** S3 at the level of the SDK's commands: a thousand times quicker than over HTTP, and never asynchronous. */
export class SimulatedBucket {
  readonly objects = new Map<string, Stored>();
  #clock = 0;

  constructor(private readonly notify: (event: "created" | "removed", key: string) => void) {}

  perform(command: Command): object {
    const { input } = command;
    const found = this.objects.get(input.Key);
    const missing = { message: "absent", $metadata: { httpStatusCode: 404 } };
    switch (command.constructor.name) {
      case "GetObjectCommand":
        if (!found) throw new NoSuchKey(missing);
        return { Body: { transformToByteArray: async () => found.bytes } };
      case "HeadObjectCommand":
        if (!found) throw new NotFound(missing);
        return { ...found, ContentLength: found.bytes.length };
      case "PutObjectCommand":
        if (found && input.IfNoneMatch) throw s3Error(412, "PreconditionFailed");
        return this.#put(input.Key, Buffer.from(input.Body), input.Metadata);
      case "DeleteObjectsCommand":
        for (const { Key } of input.Delete.Objects) if (this.objects.delete(Key)) this.notify("removed", Key);
        return {};
      case "ListObjectsV2Command":
        return this.#list(input.Prefix, input.Delimiter !== undefined);
      case "GetBucketVersioningCommand":
        return {};
      default:
        throw new Error(`${command.constructor.name} is not simulated`);
    }
  }

  #put(key: string, bytes: Uint8Array, Metadata?: object) {
    const ETag = createHash("md5").update(bytes).digest("hex");
    this.objects.set(key, { bytes, ETag, Metadata, LastModified: new Date(++this.#clock * 1000) });
    this.notify("created", key);
    return { ETag };
  }

  #list(prefix: string, byFolder: boolean) {
    const keys = [...this.objects.keys()].filter((key) => key.startsWith(prefix)).sort();
    if (byFolder) {
      const folders = keys.map((key) => key.slice(0, key.indexOf("/", prefix.length) + 1)).filter(Boolean);
      return { CommonPrefixes: [...new Set(folders)].map((Prefix) => ({ Prefix })) };
    }
    const listed = (Key: string, { bytes, ...rest } = this.objects.get(Key) as Stored) => ({
      Key,
      Size: bytes.length,
      ...rest,
    });
    return { Contents: keys.map((key) => listed(key)) };
  }
}
