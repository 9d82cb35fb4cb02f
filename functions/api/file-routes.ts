import type { Context } from "hono";
import * as z from "zod";
import { InputError, quoteList } from "../../shared/contracts/errors.ts";
import { deleteFile, getFile, putFile } from "../../shared/pipeline/datasets.ts";
import { exportedFiles } from "../../shared/pipeline/model-files.ts";
import { requireRelease } from "../../shared/pipeline/releases.ts";
import { readFiles, sendBody } from "./bodies.ts";
import { datasetOf, fileOf, type Route, route } from "./route.ts";
import { maxCells } from "./work.ts";

const inQuiz = z.object({
  quiz: z.string().optional().describe("in a course, the quiz that the file belongs to"),
});
const pathOf = (context: Context, quiz?: string): string =>
  quiz ? `${quiz}/${fileOf(context)}` : fileOf(context);

export const FILE_ROUTES: readonly Route[] = [
  route({
    method: "put",
    path: "/v1/datasets/{name}/files/{file}",
    query: inQuiz,
    summary: "Upload one file of a dataset; a run starts once the dataset is complete",
    body: "file",
    reply: "accepted",
    async handle({ services, limits }, context, { quiz }) {
      const [dataset, name] = [datasetOf(context), pathOf(context, quiz)];
      const { bytes } = (await readFiles(context, name, limits.maxUploadBytes)).file;
      await putFile(services.store, dataset, { name, bytes });
      return context.json({ dataset, file: name });
    },
  }),
  route({
    method: "get",
    path: "/v1/datasets/{name}/files/{file}",
    query: inQuiz,
    summary: "One file of a dataset, as it was uploaded",
    reply: "file",
    async handle({ services, limits }, context, { quiz }) {
      const bytes = await getFile(services.store, datasetOf(context), pathOf(context, quiz));
      return sendBody(context, bytes, "bin", limits.maxReplyBytes);
    },
  }),
  route({
    method: "delete",
    path: "/v1/datasets/{name}/files/{file}",
    query: inQuiz,
    summary: "Remove one file of a dataset",
    reply: "accepted",
    async handle({ services }, context, { quiz }) {
      const [dataset, file] = [datasetOf(context), pathOf(context, quiz)];
      await deleteFile(services.store, dataset, file);
      return context.json({ dataset, file });
    },
  }),
  route({
    method: "get",
    path: "/v1/datasets/{name}/export/{file}",
    summary: "The live model: `model.onnx` or `card.json`",
    reply: "file",
    async handle({ services: { store }, limits }, context) {
      const files = await exportedFiles(store, await requireRelease(store, datasetOf(context)));
      const wanted = files.find(({ name }) => name === fileOf(context));
      if (wanted) return sendBody(context, wanted.bytes, "bin", limits.maxReplyBytes);
      throw new InputError(
        "no-such-file",
        `The model's files are ${quoteList(files.map(({ name }) => name))}.`,
      );
    },
  }),
  route({
    method: "post",
    path: "/v1/preview",
    heavy: true,
    summary:
      "How a file is read. Beside `file`, a form may hold `qmatrix`, `responses` and `settings`. Nothing is stored",
    query: z.object({
      table: z.string().optional().describe("read it as this table, such as responses or qmatrix"),
      limit: z.coerce.number().int().min(0).optional().describe("the most rows to return"),
      file: z.string().max(200).default("body").describe("what messages call the body"),
    }),
    body: "file",
    reply: "preview",
    async handle({ limits }, context, { table, limit, file: name }) {
      const files = await readFiles(context, name, limits.maxUploadBytes);
      const preview = await (await import("./preview.ts")).previewTable(
        files,
        table,
        limit,
        maxCells(limits),
      );
      return sendBody(context, JSON.stringify(preview), "json", limits.maxReplyBytes);
    },
  }),
];
