import { commonSettings } from "../../../contracts/settings.ts";
import { readingSettings } from "../../../tables/reading.ts";
import { markingSettings } from "../../../tables/settings.ts";
import { masterySettings } from "../settings.ts";

export const courseSettings = commonSettings.extend({
  masteryLevel: masterySettings.shape.masteryLevel,
  monotone: masterySettings.shape.monotone,
  ...readingSettings.shape,
  ...markingSettings.shape,
});
