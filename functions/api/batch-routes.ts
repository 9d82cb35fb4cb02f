import * as z from "zod";
import type { Batch } from "../../shared/contracts/files.ts";
import {
  getBatch,
  listBatches,
  putBatch,
  putBatchLabels,
  removeBatch,
} from "../../shared/pipeline/kept-batches.ts";
import { liveRelease } from "../../shared/pipeline/releases.ts";
import { batchQuery, replyWith } from "../../shared/pipeline/replies.ts";
import { readingFile } from "../../shared/tables/json.ts";
import { readFiles } from "./bodies.ts";
import { corrections } from "./reply-routes.ts";
import { type Api, datasetOf, fileOf, type Route, route } from "./route.ts";

/** So that a bad file is refused at once, and replaces no good one. Before any release, a batch just waits. */
async function check({ services, models }: Api, dataset: string, batch: Batch): Promise<void> {
  const release = await liveRelease(services.store, dataset);
  if (release) await replyWith(models, release, batchQuery(batch));
}

/** Files that are kept: each is answered under `results/`, and retraining learns from it. */
export const BATCH_ROUTES: readonly Route[] = [
  route({
    method: "get",
    path: "/v1/datasets/{name}/batches",
    summary: "The stored batches, and whether each was answered",
    reply: "batches",
    async handle({ services }, context) {
      const dataset = datasetOf(context);
      return context.json({ dataset, batches: await listBatches(services.store, dataset) });
    },
  }),
  route({
    method: "put",
    path: "/v1/datasets/{name}/batches/{file}",
    summary:
      "Store a batch, to be answered and learned from. Beside `file`, a form may hold its students' `labels`",
    heavy: true,
    query: z.object(corrections),
    body: "file",
    reply: "accepted",
    async handle(api, context, options) {
      const [dataset, name] = [datasetOf(context), fileOf(context)];
      const { file, labels } = await readFiles(context, name, api.limits.maxUploadBytes);
      const batch = { name, bytes: file.bytes, labels, reading: readingFile(options) };
      await check(api, dataset, batch);
      await putBatch(api.services.store, dataset, batch);
      return context.json({ dataset, file: name });
    },
  }),
  route({
    method: "put",
    path: "/v1/datasets/{name}/batches/{file}/labels",
    summary: "Store the labels of a batch's students",
    heavy: true,
    body: "file",
    reply: "accepted",
    async handle(api, context) {
      const [dataset, name] = [datasetOf(context), fileOf(context)];
      const { file: labels } = await readFiles(context, "labels", api.limits.maxUploadBytes);
      await check(api, dataset, { ...(await getBatch(api.services.store, dataset, name)), labels });
      await putBatchLabels(api.services.store, dataset, name, labels);
      return context.json({ dataset, file: name });
    },
  }),
  route({
    method: "delete",
    // One that was put in the bucket may lie in a subfolder.
    path: "/v1/datasets/{name}/batches/{file+}",
    summary: "Remove a batch with its labels and its result",
    reply: "accepted",
    async handle({ services }, context) {
      const [dataset, file] = [datasetOf(context), fileOf(context)];
      await removeBatch(services.store, dataset, file);
      return context.json({ dataset, file });
    },
  }),
];
