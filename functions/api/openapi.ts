import { OpenAPIRegistry, OpenApiGeneratorV31 } from "@asteasolutions/zod-to-openapi";
import * as z from "zod";
import { version } from "../../package.json";
import { askingStepSchema, finalStepSchema, stepRequestSchema } from "../../shared/contracts/steps.ts";
import { bloomQuerySchema, bloomReplySchema } from "../../shared/kinds/bloom/schemas.ts";
import { gradesQuerySchema, gradesReplySchema } from "../../shared/kinds/grades/schemas.ts";
import { masteryReplySchema, studentDiagnosisSchema } from "../../shared/kinds/mastery/schemas.ts";
import { adaptiveReplySchema, studentLevelsSchema } from "../../shared/kinds/topic-bank/schemas.ts";
import {
  acceptedSchema,
  batchesSchema,
  datasetsSchema,
  errorSchema,
  forgottenSchema,
  inspectionSchema,
  previewSchema,
  releasesSchema,
  replyHeadSchema,
  rollbackSchema,
} from "../../shared/pipeline/schemas.ts";
import { recordedQuerySchema } from "../../shared/tables/recorded.ts";
import type { BodyName, ReplyName, Route } from "./route.ts";

const FILE = { schema: { type: "string", format: "binary" } } as const;
const TABLE = { "text/csv": FILE, "application/octet-stream": FILE };
const json = (schema: z.ZodType): { "application/json": { schema: z.ZodType } } => ({
  "application/json": { schema },
});

const BODIES = {
  file: TABLE,
  answers: { ...json(recordedQuerySchema), ...TABLE },
  marks: { ...json(gradesQuerySchema), ...TABLE },
  questions: { ...json(bloomQuerySchema), ...TABLE },
  step: json(stepRequestSchema),
} satisfies Record<BodyName, object>;

const headed = (reply: z.ZodObject): z.ZodType => replyHeadSchema.extend(reply.shape);

export const REPLIES: Readonly<Record<Exclude<ReplyName, "file">, z.ZodType>> = {
  datasets: datasetsSchema,
  inspection: inspectionSchema,
  releases: releasesSchema,
  rollback: rollbackSchema,
  accepted: acceptedSchema,
  preview: previewSchema,
  contract: z.looseObject({ openapi: z.string() }),
  forgotten: forgottenSchema,
  batches: batchesSchema,
  results: z.union([headed(masteryReplySchema), headed(gradesReplySchema), headed(adaptiveReplySchema)]),
  diagnosis: z.union([headed(masteryReplySchema), headed(adaptiveReplySchema)]),
  grades: headed(gradesReplySchema),
  bloom: headed(bloomReplySchema),
  step: z.union([
    askingStepSchema.extend({ release: z.int() }),
    finalStepSchema.extend({
      release: z.int(),
      result: z.union([studentDiagnosisSchema, studentLevelsSchema]),
    }),
  ]),
};

export function openApiDocument(routes: readonly Route[]): object {
  const registry = new OpenAPIRegistry();
  for (const { method, path: pattern, summary, query, body, reply } of routes) {
    if (!reply) continue;
    const path = pattern.replace("+}", "}");
    const parameters = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => [name, z.string()]);
    registry.registerPath({
      ...{ method, path, summary },
      request: {
        query,
        params: z.object(Object.fromEntries(parameters)),
        body: body && { required: true, content: BODIES[body] },
      },
      responses: {
        200: {
          description: "Done",
          content: reply === "file" ? { "application/octet-stream": FILE } : json(REPLIES[reply]),
        },
        default: {
          description: "4xx when the request is at fault, 500 otherwise",
          content: json(errorSchema),
        },
      },
    });
  }
  return new OpenApiGeneratorV31(registry.definitions).generateDocument({
    openapi: "3.1.0",
    info: { title: "Skillscope", version },
  });
}
