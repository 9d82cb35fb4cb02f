import { isDatasetName } from "../../shared/pipeline/names.ts";
import type { Services } from "../../shared/pipeline/services.ts";

/** One request per dataset, so that a slow or broken one holds up no other. */
export function createRetrainHandler({ store, queues }: Services): () => Promise<void> {
  return async () => {
    const datasets = (await store.folders("datasets/")).filter(isDatasetName);
    await queues.requests.send(datasets.map((dataset) => ({ dataset, reason: "retrain", scheduled: true })));
  };
}
