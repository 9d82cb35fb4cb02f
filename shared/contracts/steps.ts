import * as z from "zod";

const givenAnswerSchema = z
  .strictObject({
    item: z.string().describe("the item's name, as a step gave it"),
    score: z
      .number("give 1 for right, 0 for wrong, a share between them or null for skipped")
      .min(0)
      .max(1, "give the share of the points, from 0 to 1")
      .nullable()
      .optional()
      .describe("the share of the points: 1 right, 0 wrong, null skipped"),
    response: z.string().optional().describe("what the student chose or typed, to be scored against the key"),
    seconds: z.number().min(0).nullish().describe("how long the answer took, if known"),
  })
  .describe("one item that was asked, with either its score or the student's response");

/** Unknown fields are refused: a misspelt `release` would otherwise change the model in mid-test. */
export const stepRequestSchema = z.strictObject({
  release: z.int().min(1).nullish().describe("the release that the test began on; the live one if absent"),
  answers: z
    .array(givenAnswerSchema, "give a list of the answers so far, or [] to begin")
    .readonly()
    .describe("every item asked so far, in order; empty to begin"),
  seed: z.int().min(0).optional().describe("one number per test taker, so that their items differ"),
});

export const STOP_REASONS = ["confident", "topics-finished", "most-items", "bank-exhausted"] as const;
export type StopReason = (typeof STOP_REASONS)[number];

const itemOptionSchema = z.object({ label: z.string(), text: z.string() });

export type ItemOption = z.infer<typeof itemOptionSchema>;

export const askingStepSchema = z.object({
  done: z.literal(false),
  item: z.string(),
  text: z.string().optional(),
  options: z
    .array(itemOptionSchema)
    .readonly()
    .optional()
    .describe("of a multiple-choice item; send the chosen label as the `response`"),
  takesSeveral: z.boolean().optional().describe('the key is several options; send the labels as in "A, C"'),
  keyed: z.boolean().describe("whether a `response` to this item can be scored"),
});

export const itemDetailSchema = z.object({
  name: z.string(),
  text: z.string().optional(),
  points: z.number().optional().describe("full marks, where that is not 1"),
  skills: z.array(z.int()).describe("positions among the skills"),
});

const stepDetailSchema = z.object({
  skills: z.array(z.string()).describe("the names behind the result's lists"),
  items: z.array(itemDetailSchema).describe("the items asked"),
  answers: z.array(z.number().nullable()).describe("how each of those was scored"),
});

export type StepDetail = z.infer<typeof stepDetailSchema>;

/** The last step of a test. Each kind has its own `result`. */
export const finalStepSchema = z.object({
  done: z.literal(true),
  reason: z.enum(STOP_REASONS),
  detail: stepDetailSchema.optional().describe("for a mastery dataset"),
});

export type GivenAnswer = z.infer<typeof givenAnswerSchema>;
export type StepRequest = z.infer<typeof stepRequestSchema>;
export type Step<Result = unknown> =
  z.infer<typeof askingStepSchema> | (z.infer<typeof finalStepSchema> & { result: Result });
