import * as z from "zod";
import { commonSettings } from "../../contracts/settings.ts";
import { markingSettings } from "../../tables/settings.ts";

/** No topic is finished on one answer, whatever the network says. */
export const MIN_TOPIC_ITEMS = 2;

export const USUAL_TOPIC_ITEMS = 5;

/** The fewest trajectories that a network is trained on. */
export const MIN_TRAJECTORIES = 10;

export const adaptiveSettings = commonSettings.extend({
  topicItems: z
    .int()
    .min(MIN_TOPIC_ITEMS)
    .max(20)
    .optional()
    .describe("the recommended number of items per topic (default: 5, or the nearest in the decisions)"),
  unanswered: markingSettings.shape.unanswered,
  mostItems: z.int().min(1).optional().describe("an adaptive test asks at most this many items"),
});

export type AdaptiveSettings = z.infer<typeof adaptiveSettings>;
