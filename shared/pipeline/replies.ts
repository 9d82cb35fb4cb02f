import { InputError, quote } from "../contracts/errors.ts";
import type { Batch } from "../contracts/files.ts";
import { remembered } from "../contracts/remembered.ts";
import type { Query, Replier, Reply } from "../contracts/replier.ts";
import type { Step, StepRequest } from "../contracts/steps.ts";
import { batchOptions } from "../tables/json.ts";
import { KINDS, type Kind, type Verb } from "./kinds.ts";
import type { ModelCache } from "./model-cache.ts";
import type { Release } from "./records.ts";
import type { ReplyHead } from "./schemas.ts";

/** The kind's own reply. */
export async function askModel(models: ModelCache, release: Release, query: Query): Promise<Reply> {
  const replier = await replierOf(REPLIERS[release.kind]);
  return models.use(release, (model) => replier.reply(model, query));
}

export function headed(
  { dataset, number, kind, method }: Pick<Release, "dataset" | "number" | "kind" | "method">,
  reply: Reply,
): Reply<ReplyHead> {
  const { sheet, notices } = reply;
  return {
    sheet,
    notices,
    json: () => ({ dataset, release: number, kind, method, ...reply.json(), notices }),
  };
}

export async function replyWith(
  models: ModelCache,
  release: Release,
  query: Query,
): Promise<Reply<ReplyHead>> {
  const reply = await askModel(models, release, query);
  const named = KINDS[release.kind].hasStudents
    ? await models.classLists.join(release.dataset, reply)
    : reply;
  return headed(release, named);
}

/** A batch's result is its sheet alone. */
export function batchQuery(batch: Batch): Query {
  return { file: batch, labels: batch.labels, options: batchOptions(batch), sheetOnly: true };
}

/** Bloom's levels from the built-in prior alone. */
export async function tagWithoutDataset(
  query: Query,
): Promise<Reply<Omit<ReplyHead, "dataset" | "release">>> {
  const { json, sheet, notices } = await (await import("../kinds/bloom/built-in.ts")).replyWithoutDataset(
    query,
  );
  return { sheet, notices, json: () => ({ kind: "bloom", method: "built-in", ...json(), notices }) };
}

export interface DatasetQuery {
  readonly dataset: string;
  readonly verb: Verb;
  readonly query: Query;
  /** The live release answers unless one is named. */
  readonly release?: number;
  /** The reply takes nothing from the dataset's `students` table. */
  readonly withholdsNames?: boolean;
}

export async function replyToQuery(models: ModelCache, request: DatasetQuery): Promise<Reply<ReplyHead>> {
  const release = await models.release(request.dataset, request.release);
  const { verb } = KINDS[release.kind];
  if (verb === request.verb) {
    return request.withholdsNames
      ? headed(release, await askModel(models, release, request.query))
      : replyWith(models, release, request.query);
  }
  throw new InputError(
    "wrong-kind",
    `${quote(release.dataset)} is a ${release.kind} dataset. Use ${verb} instead of ${request.verb}.`,
  );
}

export type StepReply = { readonly release: number } & Step;

export async function nextStep(
  models: ModelCache,
  dataset: string,
  request: StepRequest,
): Promise<StepReply> {
  const release = await models.release(dataset, request.release ?? undefined);
  const { next } = await replierOf(REPLIERS[release.kind]);
  if (!next) {
    throw new InputError(
      "wrong-kind",
      `${quote(dataset)} is a ${release.kind} dataset, which has no adaptive test.`,
    );
  }
  return { release: release.number, ...(await models.use(release, (model) => next(model, request))) };
}

/** Apart from the trainers' table, so that the inference bundle holds no training code. */
export const REPLIERS: Readonly<Record<Kind, () => Promise<Replier>>> = {
  mastery: async () => (await import("../kinds/mastery/replier.ts")).masteryReplier,
  grades: async () => (await import("../kinds/grades/replier.ts")).gradesReplier,
  bloom: async () => (await import("../kinds/bloom/replier.ts")).bloomReplier,
  adaptive: async () => (await import("../kinds/topic-bank/replier.ts")).topicBankReplier,
  course: async () => (await import("../kinds/mastery/course/replier.ts")).courseReplier,
};

/** Importing a module again, though it is loaded, would show in a small request. */
const replierOf = remembered((load: () => Promise<Replier>) => load());
