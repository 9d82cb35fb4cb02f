import { forEachQueue } from "../../shared/pipeline/deployment.ts";
import type { Envelope } from "../../shared/pipeline/messages.ts";
import type { Log, Services } from "../../shared/pipeline/services.ts";
import { connect } from "./location.ts";

/** What a worker's job sent and logged, for the main thread to pass on. */
export interface Effects {
  readonly sent: Envelope[];
  readonly logged: Parameters<Log>[];
}

/** A worker's services. The queues and the log are the main thread's, so what goes to them is only noted. */
export async function recordingServices(
  location: string,
): Promise<{ services: Services; takeEffects(): Effects }> {
  const { sent, logged }: Effects = { sent: [], logged: [] };
  const services: Services = {
    store: (await connect(location)).store,
    queues: forEachQueue((queue) => ({
      async send(messages: readonly Envelope["message"][]) {
        for (const message of messages) sent.push({ queue, message } as Envelope);
      },
    })),
    log: (...entry) => logged.push(entry),
    now: () => new Date(),
  };
  return { services, takeEffects: () => ({ sent: sent.splice(0), logged: logged.splice(0) }) };
}
