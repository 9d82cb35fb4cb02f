import type { Tinypool } from "tinypool";
import { disableTelemetry } from "../../shared/network/session.ts";
import type { Envelope } from "../../shared/pipeline/messages.ts";
import type { Log, Services } from "../../shared/pipeline/services.ts";
import type { Effects } from "./effects.ts";
import { connect } from "./location.ts";
import { LocalRunner, THREADS } from "./runner.ts";
import type { Job } from "./worker.ts";

/** A Store together with whatever runs its pipeline. */
export interface Workspace {
  readonly services: Services;
  /** Absent when a stack on AWS runs the pipeline. */
  readonly runner?: LocalRunner;
  close(): Promise<void>;
}

interface WorkspaceOptions {
  /** A server keeps its main thread for requests. A command uses it wherever a worker would not pay. */
  readonly keepMainThreadFree?: boolean;
  readonly log?: Log;
}

const IDLE_WORKER_MILLISECONDS = 30_000;

export async function openWorkspace(
  location: string,
  { keepMainThreadFree = false, log = () => undefined }: WorkspaceOptions = {},
): Promise<Workspace> {
  const { store, queues } = await connect(location);
  if (queues)
    return { services: { store, queues, log, now: () => new Date() }, close: async () => undefined };

  let pool: Promise<Tinypool> | undefined;
  const runInWorker = async (envelope: Envelope): Promise<Envelope[]> => {
    // One more thread than the tasks take, so that a batch or an upload need not wait for a run.
    pool ??= startPool("worker.js", THREADS + 1);
    const { sent, logged }: Effects = await (await pool).run({ location, envelope } satisfies Job);
    for (const entry of logged) log(...entry);
    return sent;
  };
  const runner: LocalRunner = new LocalRunner(store, log, (envelope) => {
    const pays = envelope.queue === "tasks" && (pool !== undefined || runner.tasksUnderWay > 1);
    return keepMainThreadFree || pays ? runInWorker(envelope) : undefined;
  });
  return { services: runner.services, runner, close: async () => (await pool)?.destroy() };
}

/** The build puts each worker's file beside every other. */
export async function startPool(file: string, maxThreads: number, execArgv?: string[]): Promise<Tinypool> {
  disableTelemetry();
  const { Tinypool } = await import("tinypool");
  return new Tinypool({
    filename: new URL(file, import.meta.url).href,
    minThreads: 0,
    maxThreads,
    execArgv,
    idleTimeout: IDLE_WORKER_MILLISECONDS,
  });
}
