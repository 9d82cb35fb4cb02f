import * as z from "zod";
import { studentRecordSchema } from "../../contracts/replier.ts";
import { itemDetailSchema } from "../../contracts/steps.ts";

export const studentDiagnosisSchema = studentRecordSchema.extend({
  mastery: z.array(z.number()).describe("the probability of mastery, per skill"),
  status: z
    .array(z.enum(["mastered", "not yet", "uncertain", "no evidence"]))
    .describe("the call, per skill"),
  expected: z
    .array(z.number())
    .describe("the share of each skill's points that the student can be expected to earn"),
  profile: z.array(z.number()).describe("the most likely whole profile, as 0 and 1"),
  confidence: z.number().describe("the probability of that profile"),
  evidence: z
    .array(z.int())
    .describe("responses that count, per skill; with 0, nothing is known of that skill"),
});

export const masteryReplySchema = z.object({
  skills: z.array(z.string()),
  items: z
    .array(
      itemDetailSchema.extend({ place: z.int().optional().describe("its position in the Q-matrix, from 0") }),
    )
    .optional()
    .describe("with `detail`"),
  students: z.array(
    studentDiagnosisSchema.extend({
      answers: z
        .array(z.number().nullable())
        .optional()
        .describe("with `detail`: per item, the share of its points earned"),
      skipped: z
        .array(z.int())
        .optional()
        .describe("with `detail`: the positions of the items shown and left blank"),
      options: z
        .array(z.string().nullable())
        .optional()
        .describe("with `detail`, where the file says: per item, what was chosen or typed"),
      chances: z
        .array(z.number())
        .optional()
        .describe("with `detail`: per item, answered or not, the expected share of its points"),
    }),
  ),
});

export type MasteryReply = z.infer<typeof masteryReplySchema>;
