import type { BatchView, DatasetSummary, ReleaseView } from "../../../shared/pipeline/schemas.ts";
import { describeSize } from "../../views/size.ts";
import { paragraphs, textTable } from "./table.ts";

export function datasetsText(datasets: readonly DatasetSummary[]): string {
  if (datasets.length === 0) return "This store has no datasets yet. Add one with: skillscope train <folder>";
  const table = textTable(
    ["dataset", "kind", "status", "release", "method"],
    datasets.map(({ name, kind, status, isOutdated, release, method }) => [
      name,
      kind,
      isOutdated ? `${status} (on earlier files)` : status,
      release,
      method,
    ]),
  );
  return paragraphs(table, ...datasets.map(({ error }) => error?.message));
}

export function releasesText(releases: readonly (ReleaseView & { live: boolean })[]): string {
  if (releases.length === 0) return "There is no release yet.";
  return textTable(
    ["release", "made (UTC)", "method", "trained on", "note"],
    releases.map((release) => [
      release.number,
      release.createdAt.slice(0, 16).replace("T", " "),
      release.method,
      describeSize(release),
      [release.live && "live", release.restores && `restores ${release.restores}`].filter(Boolean).join(", "),
    ]),
  );
}

export function batchesText(batches: readonly BatchView[]): string {
  if (batches.length === 0) return "There is no batch yet. Add --keep to diagnose or grade.";
  return textTable(
    ["batch", "labels", "state", "release", "note"],
    batches.map(({ name, labelled, state, release, error }) => [
      name,
      labelled ? "yes" : "no",
      state,
      release ?? null,
      error?.message ?? null,
    ]),
  );
}
