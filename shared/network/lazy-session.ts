import type { Session } from "../contracts/model.ts";

/** After this many rows, a graph of just the wanted outputs repays its loading. */
export const ROWS_BEFORE_PRUNING = 2 ** 15;
/** A run of one row takes about as long as this many. */
const ROWS_PER_CALL = 64;

/** A session that loads at its first run, so that the runtime takes no memory while a large file is being read. */
export function lazySession(onnx: Uint8Array, open: (onnx: Uint8Array) => Promise<Session>): Session {
  const sessions = new Map<string, Promise<Session>>();
  const rowsRun = new Map<string, number>();
  const load = async (only?: readonly string[]): Promise<Session> =>
    open(only ? (await import("./prune.ts")).withOnlyOutputs(onnx, only) : onnx);
  const sessionFor = (only?: readonly string[]): Promise<Session> => {
    const session = sessions.get(String(only)) ?? load(only);
    sessions.set(String(only), session);
    return session;
  };
  return {
    async run(inputs, wanted) {
      const rows =
        (rowsRun.get(String(wanted)) ?? 0) + Math.max(ROWS_PER_CALL, Object.values(inputs)[0].shape[0]);
      rowsRun.set(String(wanted), rows);
      return (await sessionFor(rows > ROWS_BEFORE_PRUNING ? wanted : undefined)).run(inputs, wanted);
    },
    async close() {
      for (const loaded of await Promise.allSettled(sessions.values())) {
        if (loaded.status === "fulfilled") await loaded.value.close();
      }
    },
  };
}
