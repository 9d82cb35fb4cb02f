import * as z from "zod";

export const MAX_STUDENTS = 1000;
export const MAX_RESPONSE_LENGTH = 500;

const line = z
  .string()
  .trim()
  .max(200)
  .regex(/^\P{Cc}*$/u, "write it on one line");

const id = line.min(1, "give each student an id");

const entrantsSchema = z
  .array(z.strictObject({ id, name: line.optional(), group: line.optional() }))
  .min(1, "name at least one student")
  .max(MAX_STUDENTS, `a test takes up to ${MAX_STUDENTS} students`);

const mode = z.enum(["whole", "adaptive"]).describe("every item in order, or those that the model chooses");

export const newTestSchema = z.strictObject({
  mode,
  title: line.min(1).optional().describe("what the students see; by default the quiz's or dataset's name"),
  quiz: line.min(1).optional().describe("in a course, the quiz to give"),
  students: entrantsSchema,
});

export const testChangeSchema = z.discriminatedUnion("action", [
  z.strictObject({ action: z.literal("close") }).describe("stop every link, and collect"),
  z.strictObject({ action: z.literal("reopen") }),
  z.strictObject({ action: z.literal("collect") }).describe("make the finished attempts responses"),
  z
    .strictObject({ action: z.literal("link"), students: entrantsSchema })
    .describe("give a link to each of these who has none"),
  z.strictObject({ action: z.literal("withdraw"), id }).describe("stop a link, and keep its answers"),
  z
    .strictObject({
      action: z.enum(["accept", "unaccept"]),
      item: z.string(),
      response: z.string().trim().min(1).max(MAX_RESPONSE_LENGTH),
    })
    .describe("count an answer as right for everyone who gives it, or no longer"),
]);

const testSummarySchema = z.object({
  test: z.string(),
  title: z.string(),
  mode,
  quiz: z.string().optional(),
  createdAt: z.string(),
  isOpen: z.boolean(),
});

export const testsSchema = z.object({ dataset: z.string(), tests: z.array(testSummarySchema) });

const markedSchema = z.object({
  item: z.string(),
  response: z.string().describe("empty for a skip"),
  verdict: z.enum(["right", "accepted", "wrong", "skipped"]),
});

export const testViewSchema = testSummarySchema.extend({
  items: z.array(z.object({ name: z.string(), text: z.string(), key: z.string() })),
  students: z.array(
    z.object({
      id: z.string(),
      name: z.string().optional(),
      group: z.string().optional(),
      code: z.string().optional().describe("the link is /take/test#<code>; absent once withdrawn"),
      state: z.enum(["not started", "started", "finished"]),
      answers: z.array(markedSchema),
    }),
  ),
});

const code = z.string().max(100);

export const resumingSchema = z.strictObject({ code });

export const answeringSchema = z.strictObject({
  code,
  number: z.int().min(1),
  // One control character would make the whole class's responses a file that is not text.
  response: z
    .string()
    .max(MAX_RESPONSE_LENGTH)
    .transform((text) => text.replace(/[\p{Cc}\p{Cs}]/gu, " ").trim()),
});

export type NewTest = z.infer<typeof newTestSchema>;
export type Entrant = NewTest["students"][number];
export type TestChange = z.infer<typeof testChangeSchema>;
export type TestSummary = z.infer<typeof testSummarySchema>;
export type TestView = z.infer<typeof testViewSchema>;
export type Verdict = z.infer<typeof markedSchema>["verdict"];
export type Answering = z.infer<typeof answeringSchema>;
