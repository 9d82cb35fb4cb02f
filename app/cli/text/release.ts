import type { MasteryChecks } from "../../../shared/kinds/mastery/checks/checks.ts";
import { ModelCache } from "../../../shared/pipeline/model-cache.ts";
import { readChecks } from "../../../shared/pipeline/model-files.ts";
import { requireRelease } from "../../../shared/pipeline/releases.ts";
import { resultsOf } from "../../../shared/pipeline/results.ts";
import type { DatasetState } from "../../../shared/pipeline/schemas.ts";
import type { Store } from "../../../shared/storage/store.ts";
import type { Training } from "../../local/training.ts";
import { describeSize } from "../../views/size.ts";
import { percent } from "../../views/words.ts";
import { DEFAULT_STORE } from "../context.ts";
import { shellWord } from "../output.ts";
import { classCountsText } from "./class-counts.ts";
import { paragraphs, textTable } from "./table.ts";

/** Counting means reading and scoring everyone again, and of a cohort the shares that the checks hold say as much. */
const MAX_COUNTED_STUDENTS = 10_000;

export function trainingText({ dataset, release }: DatasetState, { run }: Training): string {
  if (!release) return `${dataset} has no release. Inspect it to see why.`;
  const stays = `Release ${release.number} of ${dataset} (${release.method}) stays live.`;
  if (!run) return `Nothing is new. ${stays}`;
  if (run.state === "withheld" || run.state === "superseded") return `${run.cause} ${stays}`;
  if (run.state !== "released") return `The files changed while training. ${stays}`;
  return paragraphs(
    `${dataset}: ${describeSize(release)}`,
    release.comparison.reason,
    `Release ${release.number} of ${dataset} is live, with ${release.method}.`,
  );
}

/** What a teacher trained for: where the class stands, and how to see each student. */
export async function classText(
  store: Store,
  { dataset, release }: DatasetState,
  location: string,
): Promise<string> {
  if (release?.kind !== "mastery" && release?.kind !== "grades" && release?.kind !== "course") return "";
  const elsewhere = location === DEFAULT_STORE ? "" : ` --store ${shellWord(location)}`;
  const hint = `For each student: skillscope results ${shellWord(dataset)}${elsewhere}`;
  if (release.kind === "grades") return `\n\n${hint}`;
  if (release.kind === "mastery" && release.size.students > MAX_COUNTED_STUDENTS) {
    const { skills } = (await readChecks(
      store,
      await requireRelease(store, dataset, release.number),
    )) as MasteryChecks;
    const rows = skills.map(({ skill, prevalence }) => [skill, percent(prevalence)]);
    return `\n\n${paragraphs(textTable(["skill", "mastered by"], rows), hint)}`;
  }
  const { sheet } = await resultsOf(store, new ModelCache(store), {
    dataset,
    release: release.number,
    sheetOnly: true,
  });
  return `\n\n${paragraphs(classCountsText(sheet), hint)}`;
}
