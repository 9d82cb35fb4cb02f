import * as z from "zod";
import { askingStepSchema, finalStepSchema, stepRequestSchema } from "../../shared/contracts/steps.ts";
import { bloomQuerySchema, bloomReplySchema } from "../../shared/kinds/bloom/schemas.ts";
import { gradesQuerySchema, gradesReplySchema } from "../../shared/kinds/grades/schemas.ts";
import { courseReplySchema } from "../../shared/kinds/mastery/course/schemas.ts";
import { masteryReplySchema, studentDiagnosisSchema } from "../../shared/kinds/mastery/schemas.ts";
import { adaptiveReplySchema, studentLevelsSchema } from "../../shared/kinds/topic-bank/schemas.ts";
import type { Kind } from "../../shared/pipeline/kinds.ts";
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
import {
  newTestSchema,
  testChangeSchema,
  testsSchema,
  testViewSchema,
} from "../../shared/pipeline/taking/schemas.ts";
import { recordedQuerySchema } from "../../shared/tables/recorded.ts";
import type { BodyName, ReplyName } from "./route.ts";

/** The name is that of the schema in the contract, and so of its type in a generated client. */
const named = <Schema extends z.ZodType>(id: string, schema: Schema): Schema => schema.meta({ id });

export const ERROR_REPLY = named("ErrorReply", errorSchema);

export const JSON_BODIES: Readonly<Record<Exclude<BodyName, "file">, z.ZodType>> = {
  answers: named("Answers", recordedQuerySchema),
  marks: named("Marks", gradesQuerySchema),
  questions: named("Questions", bloomQuerySchema),
  step: named("StepRequest", stepRequestSchema),
  newTest: named("NewTest", newTestSchema),
  testChange: named("TestChange", testChangeSchema),
};

/** With its one `kind`, by which a client can tell which of several replies it has. */
function replyOf(kind: Kind, id: string, reply: z.ZodObject): z.ZodType {
  return named(id, replyHeadSchema.extend({ kind: z.literal(kind), ...reply.shape }));
}

const mastery = replyOf("mastery", "MasteryReply", masteryReplySchema);
const levels = replyOf("adaptive", "LevelsReply", adaptiveReplySchema);
const grades = replyOf("grades", "GradesReply", gradesReplySchema);
const course = replyOf("course", "CourseReply", courseReplySchema);
const result = z.union([
  named("StudentDiagnosis", studentDiagnosisSchema),
  named("StudentLevels", studentLevelsSchema),
]);

export const REPLIES: Readonly<Record<Exclude<ReplyName, "file" | "report">, z.ZodType>> = {
  datasets: named("Datasets", datasetsSchema),
  inspection: named("Inspection", inspectionSchema),
  releases: named("Releases", releasesSchema),
  rollback: named("Rollback", rollbackSchema),
  accepted: named("Accepted", acceptedSchema),
  preview: named("Preview", previewSchema),
  forgotten: named("Forgotten", forgottenSchema),
  batches: named("Batches", batchesSchema),
  tests: named("Tests", testsSchema),
  test: named("Test", testViewSchema),
  contract: named("Contract", z.looseObject({ openapi: z.string() })),
  health: named("Health", z.object({ status: z.literal("ok"), version: z.string() })),
  results: z.union([mastery, grades, levels, course]),
  diagnosis: z.union([mastery, levels]),
  grades,
  bloom: replyOf("bloom", "BloomReply", bloomReplySchema),
  step: z.union([
    named("AskingStep", askingStepSchema.extend({ release: z.int() })),
    named("FinalStep", finalStepSchema.extend({ release: z.int(), result })),
  ]),
};
