import type { Replay, Replayer, ReplayRequest } from "../adaptive-testing/replay.ts";
import { InputError, quote } from "../contracts/errors.ts";
import type { Kind } from "./kinds.ts";
import type { ModelCache } from "./model-cache.ts";
import type { ReplyHead } from "./schemas.ts";

const REPLAYERS: Readonly<Partial<Record<Kind, () => Promise<Replayer<never>>>>> = {
  mastery: async () => (await import("../kinds/mastery/adaptive/replay.ts")).replayMastery,
  adaptive: async () => (await import("../kinds/topic-bank/replay.ts")).replayTopics,
};

/** Adaptive tests on recorded answers, by the numbered release or else the live one. */
export async function replayDataset(
  models: ModelCache,
  dataset: string,
  request: ReplayRequest & { readonly release?: number },
): Promise<ReplyHead & Replay> {
  const release = await models.release(dataset, request.release);
  const { number, kind, method } = release;
  const replayer = await REPLAYERS[kind]?.();
  if (!replayer) {
    throw new InputError(
      "wrong-kind",
      `${quote(dataset)} is a ${kind} dataset, which has no adaptive test to replay.`,
    );
  }
  const replay = await models.use(release, ({ sessions, card }) =>
    replayer({ sessions, card: card as never }, request),
  );
  return { dataset, release: number, kind, method, ...replay };
}
