import * as z from "zod";
import { studentRecordSchema } from "../../contracts/replier.ts";

const levelSchema = z.object({
  level: z.int().nullable().describe("1 to 5: the difficulty at which the student has about an even chance"),
  estimate: z.number().nullable().describe("the level before rounding"),
  standardError: z.number().nullable(),
  evidence: z.int().describe("items answered or skipped; with none, the three figures above are null"),
  right: z.int().describe("items answered correctly, or for more than half of the points"),
  bank: z
    .enum(["too easy", "too hard"])
    .optional()
    .describe("set where the student is beyond the bank's items, so that the level is only a bound"),
});

/** One student in a reply, and the result of an adaptive test. */
export const studentLevelsSchema = studentRecordSchema.extend({
  topics: z.array(levelSchema.extend({ topic: z.string() })),
  overall: levelSchema.describe("the same from all answers together, and within the topics' estimates"),
});

export const adaptiveReplySchema = z.object({
  topics: z.array(z.string()),
  students: z.array(studentLevelsSchema),
});

export type Level = z.infer<typeof levelSchema>;
export type StudentLevels = z.infer<typeof studentLevelsSchema>;
export type AdaptiveReply = z.infer<typeof adaptiveReplySchema>;
