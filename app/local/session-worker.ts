import { on } from "node:events";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import type { Session, Tensor } from "../../shared/contracts/model.ts";
import { openSession } from "../../shared/network/session.ts";

const port = parentPort as MessagePort;
const runs = on(port, "message") as AsyncIterable<[Parameters<Session["run"]>]>;
const session = await openSession(workerData);
const buffers = new Map<string, Float32Array>();

/** onnxruntime does not read shared memory. */
function unshared([name, { data, shape }]: [string, Tensor]): [string, Tensor] {
  const kept = buffers.get(name);
  const own = kept?.length === data.length ? kept : new Float32Array(data.length);
  buffers.set(name, own);
  own.set(data);
  return [name, { data: own, shape }];
}

port.postMessage({});
for await (const [[inputs, wanted]] of runs)
  port.postMessage(await session.run(Object.fromEntries(Object.entries(inputs).map(unshared)), wanted));
