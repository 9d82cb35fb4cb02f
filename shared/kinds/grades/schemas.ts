import * as z from "zod";
import { studentRecordSchema } from "../../contracts/replier.ts";

const grade = z.union([z.number(), z.string()]);

/** A number, or the letter or word on a scale of those. */
export type Grade = z.infer<typeof grade>;

const mark = z.union([z.number(), z.string(), z.null()]);

export const gradesQuerySchema = z.object({
  students: z
    .array(
      z.object({
        id: z.union([z.string(), z.number()]),
        name: z.string().optional(),
        group: z.string().optional(),
        marks: z
          .record(z.string(), z.union([mark, z.array(mark)]))
          .describe('marks by category or assignment, such as { "Quiz": [8, "7/10"] }'),
        final: grade.nullish().describe("the grade that the teacher gave, to compare with the prediction"),
      }),
    )
    .min(1),
});

const gradedStudentSchema = studentRecordSchema.extend({
  grade: grade.nullable().describe("the predicted grade; null for a student without any mark"),
  confidence: z.number().describe("the probability of exactly that grade"),
  range: z.tuple([grade, grade]).describe("the likely range, worst grade first"),
  rangeConfidence: z.number().describe("the probability of a grade in that range, at least 0.8"),
  failing: z
    .number()
    .optional()
    .describe("the probability of a grade below `passGrade`; absent without any mark"),
  given: grade.optional().describe("the teacher's grade, where the input has one"),
  difference: z
    .number()
    .optional()
    .describe("given less predicted: in points, or in steps of a letter scale"),
  outsideRange: z.boolean().optional().describe("whether the given grade is outside the likely range"),
  caution: z.string().optional().describe("why this prediction deserves less trust"),
});

export type GradedStudent = z.infer<typeof gradedStudentSchema>;

const stageSchema = z.object({
  group: z.string().optional().describe("present where groups are at different points of the term"),
  had: z.int().describe("the number of assignments that the predictions rest on"),
  toCome: z.array(z.string()).describe("the assignments that are taken as not yet set"),
});

export type StageSummary = z.infer<typeof stageSchema>;

export const gradesReplySchema = z.object({
  advice: z.string().describe("what a prediction may be used for; show it beside the results"),
  scale: z.array(grade).describe("every grade that can be predicted, worst first"),
  passGrade: grade.describe("the worst grade that passes"),
  categories: z.array(z.string()),
  stages: z.array(stageSchema).describe("how far the class has come; empty at the end of term"),
  students: z.array(gradedStudentSchema),
  atRisk: z
    .array(z.string())
    .describe(
      "ids of those without any mark, then of those with a 25% chance of failing or more, likeliest first",
    ),
  largestDifferences: z
    .array(z.string())
    .describe(
      "ids of up to 20 students whose given grade differs most from the predicted one, largest first",
    ),
});

export type GradesReply = z.infer<typeof gradesReplySchema>;
