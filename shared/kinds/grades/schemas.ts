import * as z from "zod";

const grade = z.union([z.number(), z.string()]);

/** A number, or the letter or word on a scale of those. */
export type Grade = z.infer<typeof grade>;

const mark = z.union([z.number(), z.string(), z.null()]);

export const gradesQuerySchema = z.object({
  students: z
    .array(
      z.object({
        id: z.union([z.string(), z.number()]),
        marks: z
          .record(z.string(), z.union([mark, z.array(mark)]))
          .describe('marks by category or assignment, such as { "Quiz": [8, "7/10"] }'),
        final: grade.nullish().describe("the grade that the teacher gave, to compare with the prediction"),
      }),
    )
    .min(1),
});

const gradedStudentSchema = z.object({
  id: z.string(),
  grade: grade.nullable().describe("the predicted grade; null for a student without any mark"),
  confidence: z.number().describe("the probability of exactly that grade"),
  range: z.tuple([grade, grade]).describe("the likely range, worst grade first"),
  rangeConfidence: z.number().describe("the probability of a grade in that range, at least 0.8"),
  given: grade.optional().describe("the teacher's grade, where the input has one"),
  difference: z
    .number()
    .optional()
    .describe("given less predicted: in points, or in steps of a letter scale"),
  outsideRange: z.boolean().optional().describe("whether the given grade is outside the likely range"),
  caution: z.string().optional().describe("why this prediction deserves less trust"),
});

export type GradedStudent = z.infer<typeof gradedStudentSchema>;

export const gradesReplySchema = z.object({
  advice: z.string().describe("what a prediction may be used for; show it beside the results"),
  scale: z.array(grade).describe("every grade that can be predicted, worst first"),
  categories: z.array(z.string()),
  students: z.array(gradedStudentSchema),
  largestDifferences: z
    .array(z.string())
    .describe(
      "ids of up to 20 students whose given grade differs most from the predicted one, largest first",
    ),
});

export type GradesReply = z.infer<typeof gradesReplySchema>;
