import * as z from "zod";
import { deleteDataset, trainRequest } from "../../shared/pipeline/datasets.ts";
import {
  inspectDataset,
  listDatasets,
  listReleases,
  requireDataset,
  viewOfRelease,
} from "../../shared/pipeline/inspection.ts";
import { rollBack } from "../../shared/pipeline/releases.ts";
import { sendBody } from "./bodies.ts";
import { datasetOf, type Route, route } from "./route.ts";

/** A dataset's life cycle. */
export const DATASET_ROUTES: readonly Route[] = [
  route({
    method: "get",
    path: "/v1/datasets",
    summary: "The datasets in the store",
    reply: "datasets",
    async handle({ services, models }, context) {
      const datasets = await listDatasets(services.store);
      models.clearReleases();
      return context.json({ datasets });
    },
  }),
  route({
    method: "get",
    path: "/v1/datasets/{name}",
    summary: "Status, the last run, and the live release with its comparison and checks",
    reply: "inspection",
    async handle({ services, models }, context) {
      const inspection = await inspectDataset(services.store, datasetOf(context));
      models.clearReleases();
      return context.json(inspection);
    },
  }),
  route({
    method: "get",
    path: "/v1/datasets/{name}/report",
    summary: "The dataset's status and checks, as a printable report",
    heavy: true,
    reply: "report",
    async handle({ services, limits }, context) {
      const inspection = await inspectDataset(services.store, datasetOf(context));
      const { inspectionReport } = await import("../../app/reports/inspection-report.tsx");
      return sendBody(context, inspectionReport(inspection), "html", limits.maxReplyBytes);
    },
  }),
  route({
    method: "delete",
    path: "/v1/datasets/{name}",
    summary: "Remove a dataset with all its student data, models and results",
    reply: "accepted",
    async handle({ services, models }, context) {
      const dataset = datasetOf(context);
      const deleted = await deleteDataset(services.store, dataset);
      models.clearReleases();
      return context.json({ dataset, deleted });
    },
  }),
  route({
    method: "delete",
    path: "/v1/datasets/{name}/students",
    summary: "Erase one student from every stored file of the dataset",
    heavy: true,
    query: z.object({ id: z.string().min(1) }),
    reply: "forgotten",
    async handle({ services, models }, context, { id }) {
      const { forgetStudent, WHAT_REMAINS } = await import("../../shared/pipeline/forget.ts");
      const dataset = datasetOf(context);
      const files = await forgetStudent(services, dataset, id).finally(() => models.clearReleases());
      return context.json({ dataset, files, remains: WHAT_REMAINS });
    },
  }),
  route({
    method: "post",
    path: "/v1/datasets/{name}/train",
    summary: "Make the present files live, whatever was rolled back; poll the dataset to follow the run",
    reply: "accepted",
    async handle({ services: { store, queues } }, context) {
      const dataset = datasetOf(context);
      await requireDataset(store, dataset);
      const request = await trainRequest(store, dataset);
      await queues.requests.send([request]);
      return context.json({ dataset, afterRun: request.afterRun });
    },
  }),
  route({
    method: "post",
    path: "/v1/datasets/{name}/retrain",
    summary: "Learn from new labels and batches, unless the result is worse",
    reply: "accepted",
    async handle({ services: { store, queues } }, context) {
      const dataset = datasetOf(context);
      await requireDataset(store, dataset);
      await queues.requests.send([{ dataset, reason: "retrain" }]);
      return context.json({ dataset });
    },
  }),
  route({
    method: "get",
    path: "/v1/datasets/{name}/releases",
    summary: "Every release, oldest first",
    reply: "releases",
    async handle({ services }, context) {
      const dataset = datasetOf(context);
      return context.json({ dataset, releases: await listReleases(services.store, dataset) });
    },
  }),
  route({
    method: "post",
    path: "/v1/datasets/{name}/rollback",
    summary: "Make an earlier model live again, as a new release",
    query: z.object({
      to: z.coerce.number().int().min(1).optional().describe("by default, the release before the live model"),
    }),
    reply: "rollback",
    async handle({ services, models }, context, { to }) {
      const dataset = datasetOf(context);
      const release = await rollBack(services.store, dataset, services.now(), to);
      models.clearReleases();
      return context.json({ dataset, release: viewOfRelease(release) });
    },
  }),
];
