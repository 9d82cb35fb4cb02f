import * as z from "zod";
import { itemDetailSchema } from "../../../contracts/steps.ts";
import { studentDiagnosisSchema } from "../schemas.ts";

export const courseReplySchema = z.object({
  skills: z.array(z.string()),
  quizzes: z.array(z.string()).describe("in their order"),
  prerequisites: z.array(z.array(z.int())).describe("per skill, the positions of all that it requires"),
  items: z
    .array(itemDetailSchema.extend({ quiz: z.string().describe("the last quiz that set it") }))
    .optional()
    .describe("with `detail`"),
  students: z.array(
    studentDiagnosisSchema.extend({
      history: z
        .array(z.array(z.number()))
        .describe(
          "per quiz and skill, the probability of mastery then, given all the quizzes; 0.5 before a skill is first tested",
        ),
      scores: z
        .array(z.array(z.number().nullable()))
        .describe("per quiz and skill, the share of the points earned, or null where none was at stake"),
      lastMarks: z
        .array(z.object({ earned: z.number(), possible: z.number() }).nullable())
        .describe("per skill, the points at the student's last quiz on it"),
      labels: z
        .array(z.object({ quiz: z.int(), skill: z.int(), mastered: z.boolean() }))
        .optional()
        .describe("the teacher's judgements, by position of quiz and skill"),
      next: z
        .int()
        .nullable()
        .describe("the position of the skill to work on next, whose prerequisites the student holds"),
      answers: z
        .array(z.number().nullable())
        .optional()
        .describe("with `detail`: per item, the share of its points earned when it was last answered"),
      chances: z
        .array(z.number())
        .optional()
        .describe("with `detail`: per item, answered or not, the share of its points to be expected now"),
    }),
  ),
});

export type CourseReply = z.infer<typeof courseReplySchema>;
