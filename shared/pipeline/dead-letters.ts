import { failBatch, sendWaitingBatches } from "./batches.ts";
import type { Envelope } from "./messages.ts";
import { openRun } from "./open-run.ts";
import type { Failure } from "./records.ts";
import type { Services } from "./services.ts";
import { settleTask } from "./task-results.ts";

const UNKNOWN_CAUSE =
  "It was stopped every time that it was tried, most likely because it ran out of time or memory.";

/** Work that is killed writes nothing, so its failure is recorded here, once the queue gives up on it. */
export async function recordDeadLetter(
  services: Services,
  letter: Envelope,
  cause = UNKNOWN_CAUSE,
): Promise<void> {
  const failure: Failure = { error: { code: "gave-up", message: cause }, inInput: false };
  switch (letter.queue) {
    case "requests":
      return openRun(services, letter.message, async () => ({ refusal: failure }));
    case "tasks":
      return settleTask(services, letter.message, async () => ({ failure }));
    case "batches": {
      const { dataset, file } = letter.message;
      // The waiting batches are not at fault, so they are still sent on.
      if (file === undefined) return sendWaitingBatches(services, dataset);
      return failBatch(services, dataset, file, { ...failure.error, file });
    }
  }
}
