import type { Envelope } from "../../shared/pipeline/messages.ts";
import { createDispatch, type Dispatch } from "./dispatch.ts";
import { type Effects, recordingServices } from "./effects.ts";

export interface Job {
  readonly location: string;
  readonly envelope: Envelope;
}

// A worker serves one Store, and one job at a time.
let worker: { readonly dispatch: Dispatch; takeEffects(): Effects } | undefined;

export default async function work({ location, envelope }: Job): Promise<Effects> {
  if (!worker) {
    const { services, takeEffects } = await recordingServices(location);
    worker = { dispatch: createDispatch(services), takeEffects };
  }
  // A job that threw may have left some.
  worker.takeEffects();
  await worker.dispatch(envelope);
  return worker.takeEffects();
}
