import { replyToBatches } from "../../shared/pipeline/batches.ts";
import type { BatchMessage } from "../../shared/pipeline/messages.ts";
import { ModelCache } from "../../shared/pipeline/model-cache.ts";
import type { Services } from "../../shared/pipeline/services.ts";

export function createInferHandler(
  services: Services,
): (message: BatchMessage, isRetry?: boolean) => Promise<void> {
  const models = new ModelCache(services.store);
  return (message, isRetry) => replyToBatches(services, models, message, isRetry);
}
