import * as z from "zod";
import { commonSettings } from "../../contracts/settings.ts";
import { markingSettings } from "../../tables/settings.ts";
import { adaptiveTestSettings } from "./adaptive/settings.ts";

export const masterySettings = commonSettings.extend({
  monotone: z
    .boolean()
    .default(false)
    .describe("in the classical fits, one more skill never lowers the chance of a right answer"),
  ...markingSettings.shape,
  ...adaptiveTestSettings.shape,
});

export type MasterySettings = z.infer<typeof masterySettings>;
