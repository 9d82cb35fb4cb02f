import { PutObjectCommand } from "@aws-sdk/client-s3";
import { afterAll, afterEach, beforeEach, describe, expect, it } from "vitest";
import { deleteDataset } from "../../shared/pipeline/datasets.ts";
import { S3Store } from "../../shared/storage/s3-store.ts";
import { SqsQueue } from "../../shared/storage/sqs-queue.ts";
import { type Call, type Fault, s3Fault, startEmulator } from "../aws/support/emulator.ts";
import { bytes, queueContract, storeContract, textAt } from "./contract.ts";

const aws = await startEmulator();
afterEach(() => aws.intercept());
afterAll(() => aws.stop());

const failNext = (...faults: Fault[]) => aws.intercept(() => faults.shift());

async function emptyQueue() {
  const url = await aws.makeQueue();
  const delivered = async (): Promise<object[]> => {
    const taken = (await aws.take(url)).map(({ Body }) => JSON.parse(Body as string));
    return taken.length === 0 ? [] : [...taken, ...(await delivered())];
  };
  return { queue: new SqsQueue<object>(aws.sqs, url), delivered };
}

describe("S3Store", () => storeContract(async () => new S3Store(aws.s3, await aws.makeBucket())));
describe("SqsQueue", () => queueContract(emptyQueue));

describe("S3Store, on what only S3 does", () => {
  let bucket: string;
  let store: S3Store;
  beforeEach(async () => {
    bucket = await aws.makeBucket();
    store = new S3Store(aws.s3, bucket);
  });

  it("tries a create again after conflicts and throttling", async () => {
    const conflict = s3Fault(409, "ConditionalRequestConflict");
    failNext(conflict, s3Fault(503, "SlowDown"), conflict);
    expect(await store.create("a/lock", bytes("mine"))).toBe(true);
    expect(await textAt(store, "a/lock")).toBe("mine");
  });

  it("knows its own create when the reply was lost, and another's when it had lost the race", async () => {
    const lostReply = { ...s3Fault(500, "InternalError"), afterActing: true };
    failNext(lostReply);
    expect(await store.create("a/lock", bytes("same"))).toBe(true);
    failNext(lostReply);
    expect(await store.create("a/lock", bytes("same"))).toBe(false);
  });

  it("does not take a refusal or a missing bucket for an absent object", async () => {
    aws.intercept(() => s3Fault(403, "AccessDenied"));
    await expect(store.get("a/b")).rejects.toMatchObject({ name: "AccessDenied" });
    await expect(store.stat("a/b")).rejects.toMatchObject({ $metadata: { httpStatusCode: 403 } });
    await expect(store.create("a/b", bytes(""))).rejects.toMatchObject({ name: "AccessDenied" });
    aws.intercept();
    await expect(new S3Store(aws.s3, "absent").get("a/b")).rejects.toMatchObject({ name: "NoSuchBucket" });
  });

  it("fails a delete that S3 carried out only in part, without naming the file", async () => {
    const body = "<DeleteResult><Error><Key>a/S001.csv</Key><Code>AccessDenied</Code></Error></DeleteResult>";
    failNext({ status: 200, body });
    await expect(store.delete(["a/S001.csv"])).rejects.toThrow(/^S3 did not delete 1 objects: AccessDenied$/);
  });

  it("deletes a dataset's hidden versions in a versioned bucket, page by page, before the markers that hide them", async () => {
    const entry = (tag, id, latest) =>
      `<${tag}><Key>datasets/a/b</Key><VersionId>${id}</VersionId><IsLatest>${latest}</IsLatest></${tag}>`;
    const more =
      "<IsTruncated>true</IsTruncated><NextKeyMarker>a/b</NextKeyMarker><NextVersionIdMarker>v2</NextVersionIdMarker>";
    const pages = {
      "": more + entry("DeleteMarker", "m", true) + entry("Version", "v2", false),
      v2: entry("Version", "v1", false) + entry("Version", "live", true),
    };
    const deleted: string[][] = [];
    await aws.fill(bucket, ["datasets/a/b"]);
    aws.intercept(({ url: { searchParams: query }, body }) => {
      const xml = (text) => ({ status: 200, body: `<Result>${text}</Result>` });
      if (query.has("versioning")) return xml("<Status>Suspended</Status>");
      if (query.has("versions"))
        return xml(query.get("prefix") === "datasets/a/" ? pages[query.get("version-id-marker") ?? ""] : "");
      if (!String(body).includes("<VersionId>")) return undefined;
      deleted.push(String(body).match(/(?<=<VersionId>)\w+/g));
      return xml("");
    });
    const count = await deleteDataset(store, "a");
    expect(deleted).toEqual([["v2", "v1"], ["m"]]);
    expect(count).toBe(3);
  });

  it("passes over folders made in the console", async () => {
    for (const Key of ["d/empty/", "d/exam/", "d/exam/file"]) {
      await aws.s3.send(new PutObjectCommand({ Bucket: bucket, Key, Body: bytes("") }));
    }
    expect((await store.list("d/")).map(({ key }) => key)).toEqual(["d/exam/file"]);
    expect(await store.folders("d/")).toEqual(["exam"]);
  });

  it("lists and deletes past S3's thousand keys a call", async () => {
    const keys = Array.from({ length: 1001 }, (_, n) => `a/b/${String(n).padStart(4, "0")}/x`);
    await aws.fill(bucket, keys);
    expect((await store.list("a/")).map(({ key }) => key)).toEqual(keys);
    const calls: Call[] = [];
    aws.intercept((call) => void calls.push(call));
    await store.delete(keys);
    expect(calls).toHaveLength(2);
    expect(await store.list("a/")).toEqual([]);
  });
});

describe("SqsQueue, on what only SQS does", () => {
  const refusal = (SenderFault: boolean): Fault => ({
    status: 200,
    body: JSON.stringify({ Successful: [], Failed: [{ Id: "1", Code: "Refused", SenderFault }] }),
  });

  it("sends again just the entries that a successful call refused", async () => {
    const { queue, delivered } = await emptyQueue();
    failNext(refusal(false));
    await queue.send([{ n: 0 }, { n: 1 }, { n: 2 }]);
    expect(await delivered()).toEqual([{ n: 1 }]);
  });

  it.each([true, false])(
    "fails when an entry is never taken (the sender's fault: %s)",
    async (senderFault) => {
      const { queue } = await emptyQueue();
      aws.intercept(() => refusal(senderFault));
      await expect(queue.send([{ n: 0 }, { n: 1 }])).rejects.toThrow("SQS refused 1 messages");
    },
  );
});
