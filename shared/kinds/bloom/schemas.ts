import * as z from "zod";

const level = z.union([z.number(), z.string()]);

const blueprintSchema = z.union([z.array(z.number()), z.record(z.string(), z.number()), z.string()]);

/** Shares, percentages or counts: one per level, or by the level's name or number. */
export type BlueprintInput = z.infer<typeof blueprintSchema>;

export const bloomQuerySchema = z.object({
  questions: z
    .array(
      z.object({
        id: z.union([z.string(), z.number()]).optional().describe("defaults to the position, from 1"),
        text: z.string(),
        options: z
          .array(z.union([z.string(), z.number()]))
          .max(26)
          .optional()
          .describe("of a multiple-choice question"),
        intended: level.nullish().describe("the level that the author aims at: 1 to 6, or its name"),
      }),
    )
    .min(1),
  blueprint: blueprintSchema
    .optional()
    .describe('the wanted mix of levels, such as [20, 30, 50, 0, 0, 0] or { "remember": 20, "apply": 80 }'),
});

/** Options of the command, or of the query string. */
export const bloomOptionsSchema = z.object({
  levels: z.coerce
    .number()
    .pipe(z.literal([6, 4, 2]))
    .optional()
    .describe("merge the upper levels, leaving 4 or 2"),
  blueprint: blueprintSchema.optional().describe('the wanted mix of levels, such as "remember=20,apply=80"'),
  intended: level.optional().describe("the level aimed at by questions that name none"),
});

const taggedQuestionSchema = z.object({
  id: z.string(),
  text: z.string(),
  level: z.int().describe("from 1; its name is levels[level - 1]"),
  confidence: z.number().describe("the probability of that level"),
  probabilities: z.array(z.number()).describe("one per level"),
  words: z
    .array(z.object({ text: z.string(), start: z.int(), end: z.int(), weight: z.number() }))
    .describe("the words most responsible, strongest first; each is text.slice(start, end) of the question"),
  unfamiliar: z.boolean().describe("the text is unlike anything the model has seen, so the level is a guess"),
  unsure: z.boolean().describe("the wording cannot tell: no level is likelier than all the others together"),
  intended: z.int().optional(),
  flagged: z.boolean().optional().describe("it clearly reads as another level than the intended one"),
  advice: z.string().optional().describe("a sentence for the author of a flagged or unfamiliar question"),
});

export type TaggedQuestion = z.infer<typeof taggedQuestionSchema>;

const levelShareSchema = z.object({
  level: z.int(),
  name: z.string(),
  count: z.int(),
  unsure: z.int().describe("how many of those are unsure"),
  share: z.number(),
  target: z.number().optional().describe("the blueprint's share"),
  surplus: z.int().optional().describe("questions more than the blueprint asks for; negative for too few"),
});

export type LevelShare = z.infer<typeof levelShareSchema>;

export const bloomReplySchema = z.object({
  levels: z.array(z.string()).describe("the names of the 6, 4 or 2 levels"),
  questions: z.array(taggedQuestionSchema),
  mix: z.array(levelShareSchema).describe("the exam's mix of levels, without the unfamiliar questions"),
  poolWeight: z
    .number()
    .optional()
    .describe("from 0 to 1: how much the pool counted on this file, against the built-in prior"),
});

export type BloomReply = z.infer<typeof bloomReplySchema>;
