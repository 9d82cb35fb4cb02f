import * as z from "zod";

/** A teacher's own rules for points and empty cells. Without them, both are evidence as they stand. */
export const markingSettings = z.object({
  creditThreshold: z
    .number()
    .gt(0)
    .max(1)
    .optional()
    .describe("count an answer as right from this share of its points, and as wrong below it"),
  unanswered: z
    .enum(["learn", "no-evidence", "wrong"])
    .default("learn")
    .describe("what a skipped item counts as; by default this is learned from the class"),
});

export type MarkingSettings = z.infer<typeof markingSettings>;
