import type { Context } from "hono";
import * as z from "zod";
import { readFiles } from "../../../functions/api/bodies.ts";
import { type Api, type Route, route } from "../../../functions/api/route.ts";
import { InputError, parseInput, quote } from "../../../shared/contracts/errors.ts";
import type { SourceFile } from "../../../shared/contracts/files.ts";
import { replaceFiles, trainRequest } from "../../../shared/pipeline/datasets.ts";
import { SETTINGS, TABLE_NAMES } from "../../../shared/pipeline/kinds.ts";
import { prepareSnapshot } from "../../../shared/pipeline/prepare.ts";
import { currentFiles, fingerprintOf } from "../../../shared/pipeline/snapshot.ts";
import { parseJson } from "../../../shared/tables/json.ts";
import { isGridTable, type StoredDraft } from "../../drafts/draft.ts";
import type { Dropped } from "../../drafts/review.ts";
import { proposalSchema } from "../../drafts/schemas.ts";
import { guessTable, titlesOf } from "./guess-table.ts";
import { asFault, oneAtATime, type Proposed, propose } from "./proposal.ts";
import { QUIZ_ROUTES } from "./quiz-routes.ts";
import { draftOf, gridEdit } from "./read-grids.ts";
import { reviewProposed } from "./review.ts";

const TABLES = [...TABLE_NAMES, SETTINGS];

// The name is in the query, so that one which is no step of a path still gets its own message.
const named = z.object({ dataset: z.string() });

interface Received extends Proposed {
  readonly version: string;
  /** The form's other file, which is not part of the draft yet. */
  readonly dropped?: SourceFile;
}

/** The form holds the proposal as `file`, and each file that is not stored yet under its table's name. */
async function receive({ services, limits }: Api, context: Context, dataset: string): Promise<Received> {
  const form = await readFiles(context, "proposal", limits.maxUploadBytes);
  const proposal = parseInput(proposalSchema, parseJson(form.file, "bad-request"), "bad-request");
  const sent = new Map(TABLES.flatMap((table) => (form[table] ? [[table, form[table]]] : [])));
  const { files, fingerprint } = await currentFiles(services.store, dataset);
  return { ...(await propose(files(), proposal, sent)), version: fingerprint, dropped: form.dropped };
}

/** The web page's work on a dataset's files. Only a PUT stores anything. */
export const DRAFT_ROUTES: readonly Route[] = [
  route({
    method: "get",
    path: "/v1/draft",
    summary: "The stored dataset as grids, with its version",
    query: named,
    async handle({ services }, context, { dataset }) {
      const { files, fingerprint } = await currentFiles(services.store, dataset);
      const stored: StoredDraft = { version: fingerprint, draft: await draftOf(files()) };
      return context.json(stored, 200, { "cache-control": "no-store" });
    },
  }),
  route({
    method: "post",
    heavy: true,
    body: "file",
    path: "/v1/draft/drop",
    summary: "Which table a dropped file holds, and its grid",
    query: named.extend({ table: z.enum(TABLES).optional() }),
    async handle(api, context, { dataset, table: chosen }) {
      const { dropped, files, qmatrix, settings = {} } = await receive(api, context, dataset);
      if (!dropped) throw new InputError("bad-request", "The form holds no file called dropped.");
      const beside = { skills: qmatrix?.skills ?? [], responses: files.get("responses"), settings };
      const table = chosen ?? (await guessTable(dropped, beside.skills));
      const edit = isGridTable(table) ? await gridEdit(table, dropped, beside).catch(asFault) : undefined;
      const reply: Dropped = edit instanceof InputError ? { table, error: edit.details } : { table, edit };
      return context.json(reply);
    },
  }),
  route({
    method: "post",
    heavy: true,
    body: "file",
    path: "/v1/draft/review",
    summary: "How a draft is read, and what is wrong with it",
    query: named,
    handle: async (api, context, { dataset }) =>
      context.json(await reviewProposed(await receive(api, context, dataset))),
  }),
  route({
    method: "post",
    heavy: true,
    body: "file",
    path: "/v1/draft/titles",
    summary: "The titles of a file's columns, however faulty the rest of it",
    async handle({ limits }, context) {
      const { file } = await readFiles(context, "body", limits.maxUploadBytes);
      return context.json({ titles: await titlesOf(file) });
    },
  }),
  route({
    method: "put",
    path: "/v1/draft",
    summary:
      "Store a draft and train on it, unless it has a fault or the dataset has changed since `version`",
    query: named.extend({ version: z.string() }),
    handle: (api, context, { dataset, version }) =>
      oneAtATime(async () => {
        const { store, queues } = api.services;
        const received = await receive(api, context, dataset);
        if (received.version !== version)
          throw new InputError("conflict", `${quote(dataset)} was changed elsewhere, so nothing was saved.`);
        const files = [...received.files.values()];
        await prepareSnapshot({ files, batches: [] });
        const request = await trainRequest(store, dataset);
        await replaceFiles(store, dataset, files);
        await queues.requests.send([request]);
        return context.json({ version: fingerprintOf(files), afterRun: request.afterRun });
      }),
  }),
  ...QUIZ_ROUTES,
];
