import * as z from "zod";
import { MAX_LISTED_SKILLS } from "../model/profiles.ts";

/** How an adaptive test on a mastery dataset runs. `testLimits` adds the defaults that depend on the skills. */
export const adaptiveTestSettings = z.object({
  stopConfidence: z
    .number()
    .gt(0)
    .max(1)
    .optional()
    .describe("an adaptive test stops when one profile is this likely (default: 0.9, less past 12 skills)"),
  leastItems: z.int().min(2).default(3).describe("an adaptive test takes at least this many answers"),
  mostItems: z
    .int()
    .min(1)
    .optional()
    .describe("an adaptive test asks at most this many items (default: 20, and 5 more for each skill)"),
  itemsPerSkill: z
    .int()
    .min(0)
    .default(1)
    .describe("an adaptive test takes at least this many answers on every skill"),
  exposurePool: z
    .int()
    .min(1)
    .default(1)
    .describe("an adaptive test draws each item from this many of the most informative"),
});

export type AdaptiveTestSettings = z.infer<typeof adaptiveTestSettings>;

export type TestLimits = Required<AdaptiveTestSettings>;

const USUAL_CONFIDENCE = 0.9;

/** Fills in the defaults that depend on the number of skills. */
export function testLimits(settings: AdaptiveTestSettings, skillCount: number): TestLimits {
  const { leastItems, itemsPerSkill, exposurePool } = settings;
  // Being 0.9 sure of all of 50 skills would take 0.998 for each, so past twelve the bar per skill stays put.
  const stopConfidence =
    settings.stopConfidence ?? USUAL_CONFIDENCE ** Math.max(1, skillCount / MAX_LISTED_SKILLS);
  const mostItems =
    settings.mostItems ?? Math.max(20 + 5 * skillCount, leastItems, itemsPerSkill * skillCount);
  return { stopConfidence, leastItems, mostItems, itemsPerSkill, exposurePool };
}
