import * as z from "zod";

export const studentDiagnosisSchema = z.object({
  id: z.string(),
  mastery: z.array(z.number()).describe("the probability of mastery, per skill"),
  profile: z.array(z.number()).describe("the most likely whole profile, as 0 and 1"),
  confidence: z.number().describe("the probability of that profile"),
  evidence: z.array(z.int()).describe("items answered per skill; with 0, nothing is known of that skill"),
});

export const masteryReplySchema = z.object({
  skills: z.array(z.string()),
  items: z
    .array(z.object({ name: z.string(), text: z.string().optional(), skills: z.array(z.int()) }))
    .optional()
    .describe("with `detail`: the items, each with the positions of its skills"),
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
