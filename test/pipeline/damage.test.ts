import { beforeEach, describe, expect, test } from "vitest";
import { createApi } from "../../functions/api/handler.ts";
import { inspectDataset, listDatasets } from "../../shared/pipeline/inspection.ts";
import { AREAS, keys } from "../../shared/pipeline/keys.ts";
import { liveRelease, rollBack } from "../../shared/pipeline/releases.ts";
import { lastPlan } from "../../shared/pipeline/runs.ts";
import { startRun } from "../../shared/pipeline/start-run.ts";
import { blobBytes, publicBytes } from "../../shared/pipeline/stored.ts";
import { filesOf, memoryPipeline, simulatedTables } from "../support/pipeline.ts";

const tables = simulatedTables(1, { studentCount: 30, labelled: 0 });
const QUICK = { methods: ["dina"] };

const trained = memoryPipeline();
await trained.train("other", tables, QUICK);
await trained.train("exam", tables, { ...QUICK, seed: 2 });
await trained.train("exam", tables, QUICK);
const objects = (await Promise.all(AREAS.map((area) => trained.store.list(`${area}/`)))).flat();
const keyLike = (pattern) => objects.find(({ key }) => pattern.test(key)).key;

let pipeline;
beforeEach(async () => {
  pipeline = memoryPipeline();
  for (const { key } of objects) await pipeline.store.put(key, await trained.store.get(key));
});

const send = (path, method = "GET", body?) =>
  createApi(pipeline.services, { maxUploadBytes: 2 ** 20 }).request(`/v1/datasets/exam${path}`, {
    method,
    body,
  });
const change = async (key, how) => pipeline.store.put(key, how(Buffer.from(await pipeline.store.get(key))));
const truncated = (bytes) => bytes.subarray(0, bytes.length / 2);
/** One digit or weight, in a file that still parses. */
const altered = (bytes) => {
  const digit = bytes.toString("latin1").search(/0\.\d/);
  bytes[digit < 0 ? bytes.length >> 1 : digit + 2] ^= 1;
  return bytes;
};

const RELEASE = keyLike(/^releases\/exam\/2/);
const MODEL = keyLike(/^models\/exam\/2-.*onnx/);
const READ = [
  [RELEASE, "/results"],
  [MODEL, "/results"],
  [MODEL, "/export/model.onnx"],
  [keyLike(/^models\/exam\/2-.*card/), "/results"],
  [keyLike(/^models\/exam\/2-.*checks/), ""],
  [keyLike(/^work\/exam\/2-.*snapshot/), "/results"],
];

describe.each([truncated, altered])("a file that is $name", (damage) => {
  test.each(READ)("is named, and train and rollback each repair it: %s %s", async (key, path) => {
    await change(key, damage);
    const refusal = await send(path);
    expect([refusal.status, (await refusal.json()).error]).toMatchObject([
      500,
      { code: "damaged-file", file: key },
    ]);
    expect((await listDatasets(pipeline.store)).at(-1)).toMatchObject({ name: "other", status: "live" });
    if (damage === truncated)
      expect((await pipeline.train("exam", tables, QUICK)).run.state).toBe("released");
    else expect(await rollBack(pipeline.store, "exam", new Date())).toMatchObject({ number: 3, restores: 1 });
    expect((await send(path)).status).toBe(200);
  });
});

test.each([RELEASE, keys.plan("exam", 2)])("list names %s, and train goes past it", async (key) => {
  await change(key, truncated);
  expect((await listDatasets(pipeline.store))[0].error.file).toBe(key);
  await pipeline.train("exam", tables, QUICK);
  expect((await listDatasets(pipeline.store))[0]).toEqual({
    name: "exam",
    kind: "mastery",
    status: "live",
    release: 3,
    method: "dina",
  });
});

test("a record whose format number was altered is damaged, and not of a later version", async () => {
  await change(RELEASE, (bytes) => Buffer.from(String(bytes).replace('"format":2', '"format":3')));
  await expect(liveRelease(pipeline.store, "exam")).rejects.toMatchObject({ code: "damaged-file" });
});

test("a damaged model is not rolled back to, and its batches wait for the repair", async () => {
  await change(MODEL, altered);
  await pipeline.store.put("batches/exam/b.csv", Buffer.from(tables.responses));
  await pipeline.deliver("batches", { dataset: "exam", file: "b.csv" });
  expect(await pipeline.store.list("results/")).toEqual([]);
  await expect(rollBack(pipeline.store, "exam", new Date(), 2)).rejects.toThrow(MODEL);
  await pipeline.train("exam", tables, QUICK);
  expect(await pipeline.store.stat("results/exam/b.csv.csv")).toBeDefined();
  expect((await rollBack(pipeline.store, "exam", new Date())).restores).toBe(1);
});

describe("a run that was left unfinished", () => {
  async function leftUnfinished(reason) {
    for (const { name, bytes } of filesOf({}, { ...QUICK, seed: 3 }))
      await pipeline.store.put(`datasets/exam/${name}`, bytes);
    const queues = { ...pipeline.services.queues, tasks: { send: async () => {} } };
    await startRun({ ...pipeline.services, queues }, { dataset: "exam", reason });
    return lastPlan(pipeline.store, "exam");
  }

  test("with damaged data is started again by train", async () => {
    await change(keys.data(await leftUnfinished("upload"), "candidate"), truncated);
    expect((await pipeline.train("exam", tables, { ...QUICK, seed: 3 })).run).toMatchObject({
      number: 4,
      state: "released",
    });
  });

  test.each([
    ["upload", "tasks", { dataset: "exam", run: 3, task: 0 }],
    ["retrain", "tasks", { dataset: "exam", run: 3, task: 0 }],
    ["retrain", "requests", { dataset: "exam", reason: "upload", tasksLost: true }],
  ])("in format 1, after %s, is started again as such from the %s queue", async (reason, queue, message) => {
    const { version, batches, ...plan } = await leftUnfinished(reason);
    await pipeline.store.put(keys.plan("exam", 3), publicBytes(plan));
    await pipeline.store.put(
      keys.data(plan, "candidate"),
      blobBytes({ exam: { answers: new Int8Array(9) } }),
    );
    await pipeline.deliver(queue, message);
    expect((await inspectDataset(pipeline.store, "exam")).run).toMatchObject({
      number: 4,
      reason,
      state: "released",
    });
    expect((await liveRelease(pipeline.store, "exam")).run).toBe(4);
  });

  test("and given up is repeated on request, but not every night", async () => {
    await leftUnfinished("upload");
    const outcome = { state: "failed", error: { code: "gave-up", message: "It timed out." }, inInput: false };
    await pipeline.store.put(keys.outcome("exam", 3), publicBytes(outcome));
    await pipeline.deliver("requests", { dataset: "exam", reason: "retrain", scheduled: true });
    expect((await lastPlan(pipeline.store, "exam")).run).toBe(3);
    expect((await pipeline.retrain("exam")).run.number).toBe(4);
  });
});
