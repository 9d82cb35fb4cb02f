import type { DatasetState } from "../../../shared/pipeline/schemas.ts";
import type { Training } from "../../local/training.ts";
import { describeSize } from "../../views/size.ts";
import { paragraphs } from "./table.ts";

export function trainingText({ dataset, release }: DatasetState, { run }: Training): string {
  if (!release) return `${dataset} has no release. Inspect it to see why.`;
  const stays = `Release ${release.number} of ${dataset} (${release.method}) stays live.`;
  if (!run) return `Nothing is new. ${stays}`;
  if (run.state === "withheld") return `${run.cause} ${stays}`;
  if (run.state !== "released") return `The files changed while training. ${stays}`;
  return paragraphs(
    `${dataset}: ${describeSize(release)}`,
    release.comparison.reason,
    `Release ${release.number} of ${dataset} is live, with ${release.method}.`,
  );
}
