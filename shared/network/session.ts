import type { Model, OpenModel, Session } from "../contracts/model.ts";
import { sessionOn } from "./onnx-session.ts";

/**
 * onnxruntime sends telemetry unless this is set before it loads. A worker's environment does not reach
 * native code, so whoever starts workers calls this first.
 */
export function disableTelemetry(): void {
  process.env.ORT_DISABLE_TELEMETRY = "1";
}

export class NoRuntimeError extends Error {
  override readonly name = "NoRuntimeError";
}

export function loadRuntime(): Promise<typeof import("onnxruntime-node")> {
  disableTelemetry();
  return import("onnxruntime-node").catch((cause) => {
    const message =
      `onnxruntime could not be loaded on this machine (${process.platform}, ${process.arch}). Skillscope runs on Linux with glibc ` +
      "and on Windows, with x64 or arm64, and on Macs with Apple silicon. On one of those, install it again.";
    throw new NoRuntimeError(message, { cause });
  });
}

export async function openSession(onnx: Uint8Array): Promise<Session> {
  return sessionOn(await loadRuntime(), onnx);
}

/** Opens a graph for the length of `work`. */
export async function withSession<Result>(
  onnx: Uint8Array,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const session = await openSession(onnx);
  try {
    return await work(session);
  } finally {
    await session.close();
  }
}

export async function openModel<Card>({ graphs, card }: Model<Card>): Promise<OpenModel<Card>> {
  const sessions: Record<string, Session> = {};
  for (const [name, onnx] of Object.entries(graphs)) sessions[name] = await openSession(onnx);
  return { sessions, card };
}

export async function closeModel({ sessions }: OpenModel): Promise<void> {
  for (const session of Object.values(sessions)) await session.close();
}
