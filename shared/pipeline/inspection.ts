import { InputError } from "../contracts/errors.ts";
import type { Store } from "../storage/store.ts";
import { kindsOf, missingTables, roleOf } from "./kinds.ts";
import { readChecks } from "./model-files.ts";
import { isDatasetName } from "./names.ts";
import type { Plan, Release } from "./records.ts";
import { allReleases, liveRelease, releaseNumbers, unknownDataset } from "./releases.ts";
import { finishedTasks, lastPlan, readOutcome } from "./runs.ts";
import type { DatasetState, DatasetSummary, ReleaseView, RunView } from "./schemas.ts";
import { hasFiles, listDatasetFiles } from "./snapshot.ts";
import { isDamage } from "./stored.ts";

export interface Inspection<Checks = unknown> extends DatasetState {
  /** The checks are those of `release.kind`. */
  readonly release: (ReleaseView & { readonly checks: Checks }) | null;
}

export function viewOfRelease({
  dataset,
  token,
  newestRun,
  digests,
  batches,
  ...view
}: Release): ReleaseView {
  return view;
}

export async function viewOfRun(store: Store, plan: Plan): Promise<RunView> {
  const outcome = await readOutcome(store, plan);
  const total = "tasks" in plan ? plan.tasks.length : 0;
  const done = outcome ? total : (await finishedTasks(store, plan)).size;
  const { run: number, reason, createdAt } = plan;
  return { number, reason, createdAt, tasks: { done, total }, ...(outcome ?? { state: "training" }) };
}

async function readState(store: Store, dataset: string): Promise<{ state: DatasetState; live?: Release }> {
  const [objects, plan] = await Promise.all([listDatasetFiles(store, dataset), lastPlan(store, dataset)]);
  const run = plan ? await viewOfRun(store, plan) : null;
  // Read after the run, so that a run shown as released comes with its release.
  const live = await liveRelease(store, dataset);
  const names = objects.map(({ name }) => name);
  const withoutRelease = run?.state === "training" || run?.state === "failed" ? run.state : "waiting";
  const state: DatasetState = {
    dataset,
    kind: live?.kind ?? kindsOf(names)[0] ?? null,
    status: live ? "live" : withoutRelease,
    files: objects.map(({ name, size }) => ({ name, table: roleOf(name) ?? name, size })),
    missing: missingTables(names) ?? [],
    run,
    release: live ? viewOfRelease(live) : null,
  };
  return { state, live };
}

export async function datasetState(store: Store, dataset: string): Promise<DatasetState> {
  return (await readState(store, dataset)).state;
}

export async function requireDataset(store: Store, dataset: string): Promise<void> {
  if (await hasFiles(store, dataset)) return;
  if ((await releaseNumbers(store, dataset)).length === 0) throw unknownDataset(dataset);
}

export async function inspectDataset(store: Store, dataset: string): Promise<Inspection> {
  await requireDataset(store, dataset);
  const { state, live } = await readState(store, dataset);
  return {
    ...state,
    release: live ? { ...viewOfRelease(live), checks: await readChecks(store, live) } : null,
  };
}

export async function datasetNames(store: Store): Promise<string[]> {
  const names = await Promise.all([store.folders("datasets/"), store.folders("releases/")]);
  return [...new Set(names.flat())].filter(isDatasetName).sort();
}

export async function listDatasets(store: Store): Promise<DatasetSummary[]> {
  return Promise.all((await datasetNames(store)).map((name) => summaryOf(store, name)));
}

/** One dataset that cannot be read must not hide the others. */
async function summaryOf(store: Store, name: string): Promise<DatasetSummary> {
  try {
    const { kind, status, release, run, missing } = await datasetState(store, name);
    const error = run?.state === "failed" && run.error.code === "damaged-file" ? run.error : undefined;
    return {
      name,
      kind,
      status,
      release: release?.number ?? null,
      method: release?.method ?? null,
      ...(release && (run?.state === "failed" || missing.length > 0) && { isOutdated: true }),
      ...(error && { error }),
    };
  } catch (error) {
    if (!isDamage(error) && !(error instanceof InputError)) throw error;
    return { name, kind: null, status: "failed", release: null, method: null, error: error.details };
  }
}

/** Oldest first; the last is live, unless the live one's record is damaged. */
export async function listReleases(
  store: Store,
  dataset: string,
): Promise<(ReleaseView & { live: boolean })[]> {
  await requireDataset(store, dataset);
  const [highest] = await releaseNumbers(store, dataset);
  const releases = await allReleases(store, dataset);
  const live = Math.max(highest ?? 0, releases.at(-1)?.number ?? 0);
  return releases.map((release) => ({ ...viewOfRelease(release), live: release.number === live }));
}
