import * as z from "zod";
import { commonSettings } from "../../contracts/settings.ts";
import { columnSettings } from "../../tables/reading.ts";

export const gradesSettings = commonSettings.extend({
  ...columnSettings.shape,
  zeroMeansNoMark: z
    .boolean()
    .default(false)
    .describe("read a mark of 0 as no mark, as the ADAPC paper does"),
  commas: z
    .enum(["auto", "list", "decimal"])
    .default("auto")
    .describe('whether "8,5" is two marks or eight and a half'),
  keepColumns: z
    .boolean()
    .default(false)
    .describe('keep "Quiz 1" and "Quiz 2" apart, instead of joining them into one category'),
  scale: z.string().optional().describe('every final grade, worst first, such as "fail; pass; merit"'),
  passGrade: z.coerce
    .string()
    .optional()
    .describe("the worst final grade that passes (default: half marks, or the second worst of a few grades)"),
  gradeStep: z.number().positive().optional().describe("round final grades to a multiple of this"),
  network: z
    .enum(["small", "paper"])
    .default("small")
    .describe("the size of the ADAPC network and of its training"),
  rows: z.int().min(100).max(5_000_000).optional().describe("combinations of marks that ADAPC samples"),
  epochs: z.int().min(1).max(1000).optional().describe("passes of the ADAPC network over those rows"),
});

export type GradesSettings = z.infer<typeof gradesSettings>;
