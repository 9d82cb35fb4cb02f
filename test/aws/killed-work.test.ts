import { expect, it, vi } from "vitest";
import { retryKilledWorkOnce } from "../../functions/wiring/killed-work.ts";
import { MAX_DELIVERIES } from "../../shared/pipeline/deployment.ts";
import { MemoryStore } from "../../shared/storage/memory-store.ts";

const TIME_LIMIT = 900_000;

/** Delivers one message as SQS would, to work that meets these fates in turn. */
async function deliver(fates: string[]) {
  let time = 0;
  const memory = new MemoryStore();
  const written = new Map();
  const store = {
    put: (key, body) => written.set(key, time) && memory.put(key, body),
    stat: async (key) => (await memory.stat(key)) && { modified: written.get(key) },
    delete: (keys) => memory.delete(keys),
  };
  const aws = {
    services: { store, now: () => new Date(time) },
    logger: { error: vi.fn() },
    sqs: { send: vi.fn(async () => undefined) },
    deployment: { queues: { tasks: { url: "tasks" } } },
  };
  const ran = [];
  let outcome = "dead letter";
  for (let delivery = 1; delivery <= MAX_DELIVERIES && outcome !== "done"; delivery++) {
    const fate = fates[delivery - 1] ?? fates.at(-1);
    const consume = async () => {
      ran.push(fate);
      if (fate === "killed") throw new Error("Nothing runs after a kill");
      return { batchItemFailures: fate === "fails" ? [{ itemIdentifier: "m" }] : [] };
    };
    const event = { Records: [{ messageId: "m", attributes: { ApproximateReceiveCount: `${delivery}` } }] };
    const context = { getRemainingTimeInMillis: () => TIME_LIMIT };
    const invoke = () => retryKilledWorkOnce(aws, "tasks", consume)(event, context).catch(() => undefined);
    const response = fate === "throttled" ? undefined : await invoke();
    if (response?.batchItemFailures.length === 0) outcome = "done";
    // Even a message that was hastened can wait this long behind others.
    time += TIME_LIMIT + 30_000;
  }
  expect(await memory.list("")).toEqual([]);
  return { ran, outcome, waits: aws.sqs.send.mock.calls.map(([{ input }]) => input.VisibilityTimeout) };
}

it("runs work that is always killed twice, and then hurries it to the dead-letter queue", async () => {
  expect(await deliver(["killed"])).toEqual({
    ran: ["killed", "killed"],
    outcome: "dead letter",
    waits: [0, 0, 0],
  });
});

it.each([
  ["killed", "succeeds"],
  ["fails", "fails", "fails", "fails", "succeeds"],
  ["throttled", "throttled", "throttled", "throttled", "succeeds"],
])("still finishes work that is %s at first", async (...fates) => {
  expect((await deliver(fates)).outcome).toBe("done");
});
