import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import {
  DeleteObjectsCommand,
  GetBucketVersioningCommand,
  GetObjectCommand,
  HeadObjectCommand,
  type HeadObjectOutput,
  ListObjectsV2Command,
  ListObjectVersionsCommand,
  type ListObjectVersionsOutput,
  NoSuchKey,
  NotFound,
  type ObjectIdentifier,
  PutObjectCommand,
  paginateListObjectsV2,
  type S3Client,
  S3ServiceException,
} from "@aws-sdk/client-s3";
import { Upload } from "@aws-sdk/lib-storage";
import { slices } from "./aws-clients.ts";
import type { Store, StoredObject } from "./store.ts";

const MAX_KEYS_PER_DELETE = 1000;
const MAX_CONFLICTS = 6;
const CONFLICT = 409;
const ALREADY_THERE = 412;

export class S3Store implements Store {
  constructor(
    private readonly client: S3Client,
    private readonly bucket: string,
  ) {}

  async get(key: string): Promise<Uint8Array | undefined> {
    try {
      const { Body } = await this.client.send(new GetObjectCommand({ Bucket: this.bucket, Key: key }));
      return await Body?.transformToByteArray();
    } catch (error) {
      if (error instanceof NoSuchKey) return undefined;
      throw error;
    }
  }

  async put(key: string, body: Uint8Array | Iterable<Uint8Array>): Promise<void> {
    const Body = body instanceof Uint8Array ? body : Readable.from(body);
    await new Upload({ client: this.client, params: { Bucket: this.bucket, Key: key, Body } }).done();
  }

  async create(key: string, body: Uint8Array): Promise<boolean> {
    const writer = randomUUID();
    const request = { Bucket: this.bucket, Key: key, Body: body, IfNoneMatch: "*", Metadata: { writer } };
    for (let conflicts = 0; ; conflicts++) {
      try {
        await this.client.send(new PutObjectCommand(request));
        return true;
      } catch (error) {
        if (!(error instanceof S3ServiceException)) throw error;
        const { httpStatusCode, attempts = 1 } = error.$metadata;
        if (httpStatusCode === ALREADY_THERE) {
          // When a reply is lost the SDK sends again, and is refused because of its own first write.
          const repeated = attempts > 1 || conflicts > 0;
          return repeated && (await this.head(key))?.Metadata?.writer === writer;
        }
        // A 409 means that another write to the key was under way, and decides nothing.
        if (httpStatusCode !== CONFLICT || conflicts === MAX_CONFLICTS) throw error;
        await sleep(20 * 2 ** conflicts);
      }
    }
  }

  async list(prefix: string): Promise<StoredObject[]> {
    const objects: StoredObject[] = [];
    const pages = paginateListObjectsV2({ client: this.client }, { Bucket: this.bucket, Prefix: prefix });
    for await (const { Contents = [] } of pages) {
      for (const { Key = "", Size, ETag, LastModified } of Contents) {
        if (!isFolderMarker(Key)) objects.push(listing(Key, Size, ETag, LastModified));
      }
    }
    return objects;
  }

  async stat(key: string): Promise<StoredObject | undefined> {
    const head = await this.head(key);
    return head && listing(key, head.ContentLength, head.ETag, head.LastModified);
  }

  async folders(prefix: string): Promise<string[]> {
    const found: string[] = [];
    const request = { Bucket: this.bucket, Prefix: prefix, Delimiter: "/" };
    for await (const { CommonPrefixes = [] } of paginateListObjectsV2({ client: this.client }, request)) {
      found.push(...CommonPrefixes.map(({ Prefix = "" }) => Prefix));
    }
    // People make folders by hand only for datasets, one level down, so deeper ones need no second look.
    const handMade = prefix.indexOf("/") === prefix.length - 1;
    const filled = await Promise.all(found.map((folder) => !handMade || this.holdsObjects(folder)));
    return found
      .filter((_, index) => filled[index])
      .map((folder) => folder.slice(prefix.length, -1))
      .sort();
  }

  delete(keys: readonly string[]): Promise<void> {
    return this.deleteObjects(keys.map((Key) => ({ Key })));
  }

  /** In a versioned bucket, deleting or overwriting an object only hides it. */
  async purge(prefixes: readonly string[]): Promise<number> {
    const { Status } = await this.client.send(new GetBucketVersioningCommand({ Bucket: this.bucket }));
    let count = 0;
    for (const prefix of Status === undefined ? [] : prefixes) {
      const { versions, markers } = await this.hiddenUnder(prefix);
      // A marker that went first would bring back the version beneath it.
      await this.deleteObjects(versions);
      await this.deleteObjects(markers);
      count += versions.length;
    }
    return count;
  }

  private async hiddenUnder(Prefix: string): Promise<Record<"versions" | "markers", ObjectIdentifier[]>> {
    const [versions, markers]: ObjectIdentifier[][] = [[], []];
    let page: Partial<ListObjectVersionsOutput> = { IsTruncated: true };
    while (page.IsTruncated) {
      const from = { KeyMarker: page.NextKeyMarker, VersionIdMarker: page.NextVersionIdMarker };
      page = await this.client.send(new ListObjectVersionsCommand({ Bucket: this.bucket, Prefix, ...from }));
      for (const { Key, VersionId, IsLatest } of page.Versions ?? [])
        if (!IsLatest) versions.push({ Key, VersionId });
      for (const { Key, VersionId } of page.DeleteMarkers ?? []) markers.push({ Key, VersionId });
    }
    return { versions, markers };
  }

  private async deleteObjects(objects: readonly ObjectIdentifier[]): Promise<void> {
    for (const Objects of slices(objects, MAX_KEYS_PER_DELETE)) {
      const { Errors = [] } = await this.client.send(
        new DeleteObjectsCommand({ Bucket: this.bucket, Delete: { Objects: [...Objects], Quiet: true } }),
      );
      // S3 answers 200 even when it kept some of the objects.
      if (Errors.length > 0) {
        const [{ Code: code }] = Errors;
        throw Object.assign(new Error(`S3 did not delete ${Errors.length} objects: ${code}`), { code });
      }
    }
  }

  private async head(key: string): Promise<HeadObjectOutput | undefined> {
    try {
      return await this.client.send(new HeadObjectCommand({ Bucket: this.bucket, Key: key }));
    } catch (error) {
      if (error instanceof NotFound) return undefined;
      throw error;
    }
  }

  private async holdsObjects(folder: string): Promise<boolean> {
    const request = new ListObjectsV2Command({ Bucket: this.bucket, Prefix: folder, MaxKeys: 10 });
    const { Contents = [], IsTruncated = false } = await this.client.send(request);
    return IsTruncated || Contents.some(({ Key = "" }) => !isFolderMarker(Key));
  }
}

/** The S3 console's "Create folder" stores an empty object whose key ends in a slash. */
function isFolderMarker(key: string): boolean {
  return key.endsWith("/");
}

function listing(key: string, size = 0, version = "", modified = new Date(0)): StoredObject {
  return { key, size, version, modified: modified.getTime() };
}
