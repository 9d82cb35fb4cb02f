import * as z from "zod";
import { readingSchema } from "../tables/reading.ts";
import { KIND_NAMES } from "./kinds.ts";

/** The shapes of the pipeline's own replies. Each kind describes its replies in its `schemas.ts`. */

const kind = z.enum(KIND_NAMES);
const status = z.enum(["waiting", "training", "failed", "live"]).describe("live whenever a release answers");
const notices = z.array(z.object({ code: z.string(), message: z.string() })).readonly();
const estimate = z.object({ mean: z.number(), standardError: z.number() });
const fit = z
  .record(z.string(), z.union([z.number(), z.boolean()]))
  .describe("such as logLikelihood, aic and bic");

const errorDetails = z.object({
  code: z.string(),
  message: z.string(),
  file: z.string().optional(),
  row: z.int().optional(),
  column: z.string().optional(),
});

export const errorSchema = z.object({ error: errorDetails });

const comparison = z.object({
  measures: z
    .array(z.object({ name: z.string(), description: z.string() }))
    .readonly()
    .describe("the first decides"),
  folds: z.int(),
  standings: z.array(
    z.object({
      method: z.string(),
      heldOut: z.int().describe("how many held-out units the scores rest on"),
      scores: z.record(z.string(), estimate),
      lead: estimate.optional().describe("the paired difference from the default method"),
      fit,
    }),
  ),
  skipped: z.array(z.object({ method: z.string(), reason: z.string() })).readonly(),
  reason: z.string(),
});

const release = z.object({
  number: z.int(),
  createdAt: z.string(),
  run: z.int(),
  restores: z.int().optional().describe("for a rollback, the release whose model is live again"),
  kind,
  method: z.string(),
  graphs: z.array(z.string()).readonly().describe("the ONNX files, without their extension"),
  size: z.record(z.string(), z.number()),
  fit,
  comparison,
  notices,
});

const outcome = z.union([
  z.object({ state: z.literal("released"), release: z.int() }),
  z.object({
    state: z.literal("withheld"),
    cause: z.string(),
    comparison,
    batch: z.string().optional().describe("the batch that made the model worse"),
  }),
  z.object({ state: z.literal("superseded"), cause: z.string() }),
  z.object({
    state: z.literal("failed"),
    error: errorDetails,
    inInput: z.boolean().describe("the error lies in the dataset's files"),
  }),
]);

const run = z
  .object({
    number: z.int(),
    reason: z.enum(["upload", "train", "retrain"]),
    createdAt: z.string(),
    tasks: z.object({ done: z.int(), total: z.int() }),
  })
  .and(outcome.or(z.object({ state: z.literal("training") })));

export const datasetsSchema = z.object({
  datasets: z.array(
    z.object({
      name: z.string(),
      kind: kind.nullable(),
      status,
      release: z.int().nullable(),
      method: z.string().nullable(),
      isOutdated: z
        .literal(true)
        .optional()
        .describe("the last run failed or a table is missing, so the live release is an earlier one"),
      error: errorDetails.optional().describe("a stored file of the dataset that cannot be read"),
    }),
  ),
});

export const inspectionSchema = z.object({
  dataset: z.string(),
  kind: kind.nullable(),
  status,
  files: z.array(z.object({ name: z.string(), table: z.string(), size: z.int() })),
  missing: z.array(z.string()).describe("tables to upload before a run can start"),
  run: run.nullable(),
  release: release
    .extend({ checks: z.record(z.string(), z.unknown()).describe("by the dataset's kind") })
    .nullable(),
});

export const releasesSchema = z.object({
  dataset: z.string(),
  releases: z.array(release.extend({ live: z.boolean() })),
});

export const rollbackSchema = z.object({ dataset: z.string(), release });

export const acceptedSchema = z.object({
  dataset: z.string(),
  file: z.string().optional(),
  deleted: z.int().optional().describe("objects removed"),
  afterRun: z.int().optional().describe("the last run before this request"),
});

export const forgottenSchema = z.object({
  dataset: z.string(),
  files: z.array(z.string()).describe("the keys of the stored files that held the student"),
  remains: z.string().describe("how the student's answers still affect earlier models"),
});

export const batchesSchema = z.object({
  dataset: z.string(),
  batches: z.array(
    z.object({
      name: z.string(),
      size: z.int(),
      labelled: z.boolean().describe("it has labels for its students"),
      state: z
        .enum(["waiting", "answered", "failed", "set aside"])
        .describe("set aside: not learned from, since train --replace"),
      release: z.int().optional().describe("the release that answered it"),
      error: errorDetails.optional(),
    }),
  ),
});

export const previewSchema = z.object({
  columns: z.array(z.string()),
  rows: z.array(z.array(z.union([z.string(), z.number(), z.null()]))),
  rowCount: z.int(),
  reading: readingSchema.optional().describe("for responses and gradebooks: what each column was taken for"),
  notices,
});

/** Without a dataset, there is no release either. */
export const replyHeadSchema = z.object({
  dataset: z.string().optional(),
  release: z.int().optional(),
  kind,
  method: z.string(),
  notices,
});

export type Estimate = z.infer<typeof estimate>;
export type Comparison = z.infer<typeof comparison>;
export type Standing = Comparison["standings"][number];
export type Outcome = z.infer<typeof outcome>;
export type ReleaseView = z.infer<typeof release>;
export type RunView = z.infer<typeof run>;
export type DatasetSummary = z.infer<typeof datasetsSchema>["datasets"][number];
export type BatchView = z.infer<typeof batchesSchema>["batches"][number];
export type DatasetState = Omit<z.infer<typeof inspectionSchema>, "release"> & {
  readonly release: ReleaseView | null;
};
export type ReplyHead = Required<z.infer<typeof replyHeadSchema>>;
