import * as z from "zod";
import { commonSettings } from "../../contracts/settings.ts";

export const bloomSettings = commonSettings.extend({
  levels: z
    .literal([6, 4, 2])
    .default(6)
    .describe("6 levels, 4 (analyze, evaluate and create as one), or 2 (remember against the rest)"),
  blueprint: z
    .string()
    .optional()
    .describe('the mix of levels that an exam should have, such as "remember=20,understand=30,apply=50"'),
});

export type BloomSettings = z.infer<typeof bloomSettings>;
