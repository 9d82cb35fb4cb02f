import * as z from "zod";
import { studentRecordSchema } from "../../contracts/replier.ts";
import { itemDetailSchema } from "../../contracts/steps.ts";

export const studentDiagnosisSchema = studentRecordSchema.extend({
  mastery: z.array(z.number()).describe("the probability of mastery, per skill"),
  profile: z.array(z.number()).describe("the most likely whole profile, as 0 and 1"),
  confidence: z.number().describe("the probability of that profile"),
  evidence: z.array(z.int()).describe("items answered per skill; with 0, nothing is known of that skill"),
});

export const masteryReplySchema = z.object({
  skills: z.array(z.string()),
  items: z.array(itemDetailSchema).optional().describe("with `detail`"),
  students: z.array(
    studentDiagnosisSchema.extend({
      answers: z
        .array(z.literal([0, 1]).nullable())
        .optional()
        .describe("with `detail`: one per item"),
    }),
  ),
});

export type MasteryReply = z.infer<typeof masteryReplySchema>;
