import { Worker } from "node:worker_threads";
import type { Session, Tensor } from "../../shared/contracts/model.ts";
import { remembered } from "../../shared/contracts/remembered.ts";
import { openSession } from "../../shared/network/session.ts";

/** Enough that the other thread has work while this one is busy with a run of its own. */
const RUNS_HANDED_OVER = 6;

interface Waiter {
  resolve(outputs: Record<string, Tensor>): void;
  reject(error: unknown): void;
}

const sharedBufferFor = remembered(({ byteLength }: ArrayBufferLike) => new SharedArrayBuffer(byteLength));

/** A caller fills the same few buffers again and again, and copies of them would pile up in the other thread. */
function shared([name, { data, shape }]: [string, Tensor]): [string, Tensor] {
  const twin = new Float32Array(sharedBufferFor(data.buffer), data.byteOffset, data.length);
  twin.set(data);
  return [name, { data: twin, shape }];
}

/** A session whose runs are shared between this thread and another, which answers in turn. */
export async function openSharedSession(
  onnx: Uint8Array,
  script = new URL("session-worker.js", import.meta.url),
): Promise<Session> {
  const own = await openSession(onnx);
  const worker = new Worker(script, { workerData: onnx, resourceLimits: { maxYoungGenerationSizeMb: 2 } });
  // Its first message says that it has loaded. Until then the process waits, since ending it in native code is a crash.
  const waiting: Waiter[] = [{ resolve() {}, reject() {} }];
  let failure: unknown;
  worker.on("message", (outputs) => {
    waiting.shift()?.resolve(outputs);
    if (waiting.length === 0) worker.unref();
  });
  worker.on("error", (error) => {
    failure = error;
    for (const { reject } of waiting) reject(error);
  });
  return {
    runsAtOnce: RUNS_HANDED_OVER + 1,
    async run(inputs, wanted) {
      if (failure) throw failure;
      if (waiting.length === RUNS_HANDED_OVER) return own.run(inputs, wanted);
      worker.ref();
      worker.postMessage([Object.fromEntries(Object.entries(inputs).map(shared)), wanted]);
      return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
    },
    async close() {
      await Promise.all([own.close(), worker.terminate()]);
    },
  };
}
