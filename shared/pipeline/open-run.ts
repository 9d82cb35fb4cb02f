import { learnableBatches } from "./batch-receipts.ts";
import { concludeIfComplete } from "./conclude.ts";
import { keys, type RunFolder } from "./keys.ts";
import { missingTables } from "./kinds.ts";
import { removeLeftovers } from "./leftovers.ts";
import type { RunRequest } from "./messages.ts";
import type { Failure, Plan, Work } from "./records.ts";
import { liveRelease } from "./releases.ts";
import { finishedTasks, lastPlan, readOutcome, recordOutcome, SUPERSEDED } from "./runs.ts";
import type { Outcome } from "./schemas.ts";
import type { Services } from "./services.ts";
import { type CurrentFiles, currentFiles, hashOf, type NamedObject } from "./snapshot.ts";
import { recordBytes } from "./stored.ts";

/** What a new run would be made from. */
export interface Opening {
  readonly folder: RunFolder;
  readonly current: CurrentFiles;
  readonly batches: readonly NamedObject[];
  /** The last run, when its files and batches are all unchanged, and only added batches can make a difference. */
  readonly addsTo?: Plan;
}

/** Stores a run's data and says what its tasks are; or says why it cannot run; or finds it pointless. */
export type Planner = (opening: Opening) => Promise<Work | { readonly refusal: Failure } | undefined>;

/** Looks at a dataset again, and starts a run, or carries the last one on, or does nothing. */
export async function openRun(services: Services, request: RunRequest, planner: Planner): Promise<void> {
  while (!(await tryToOpen(services, request, planner))) {
    // Another handler took the run's number, perhaps with older files.
  }
  await removeLeftovers(services.store, request.dataset);
}

async function tryToOpen(services: Services, request: RunRequest, planner: Planner): Promise<boolean> {
  const { store, log, now } = services;
  const { dataset, reason } = request;
  // The plan is read before the files: whoever creates the next one has then seen files at least as new.
  const last = await lastPlan(store, dataset);
  const outcome = last && (await readOutcome(store, last));
  const current = await currentFiles(store, dataset);
  const sameFiles = last?.fingerprint === current.fingerprint;
  if (last && !outcome) {
    if (sameFiles) {
      // Every file of an upload raises an event, and each would otherwise pay for the same tasks again.
      const queued = request.reason === "upload" && !request.tasksLost && (await store.stat(keys.sent(last)));
      return queued ? true : carryOn(services, last);
    }
    await recordOutcome(services, last, SUPERSEDED);
  }
  if (missingTables(current.objects.map(({ name }) => name))) {
    // An event for the files as they were may have come and gone while the run still seemed alive.
    return !last || outcome !== undefined;
  }

  const batches = reason === "retrain" ? await learnableBatches(store, dataset) : [];
  const batchFingerprint = fingerprintOfBatches(batches);
  const repeats = sameFiles && outcome !== undefined && (await wouldRepeat(services, request, last, outcome));
  if (repeats && (batchFingerprint === "" || batchFingerprint === last.batchFingerprint)) {
    // A process killed just after releasing left its waiting batches unanswered.
    await services.queues.batches.send([{ dataset }]);
    return true;
  }

  const run = (last?.run ?? 0) + 1;
  const folder = { dataset, token: `${run}-${hashOf([current.fingerprint, batchFingerprint, reason])}` };
  const work = await planner({
    folder,
    current,
    batches,
    addsTo: repeats && onlyAdded(batches, last) ? last : undefined,
  });
  if (!work) return true;
  const { fingerprint } = current;
  const plan: Plan = {
    ...folder,
    run,
    reason,
    createdAt: now().toISOString(),
    fingerprint,
    batchFingerprint,
    ...work,
  };
  if (!(await store.create(keys.plan(dataset, run), recordBytes(plan)))) return false;
  if ("refusal" in plan) log("run-failed", { dataset, run, code: plan.refusal.error.code });
  else log("run-started", { dataset, run, reason, tasks: plan.tasks.length });
  return carryOn(services, plan);
}

function fingerprintOfBatches(batches: readonly NamedObject[]): string {
  return batches.length === 0 ? "" : hashOf(batches.flatMap(({ key, version }) => [key, version]));
}

/** Batches come oldest first, so those of the last run lead the list unless one was replaced or removed. */
function onlyAdded(batches: readonly NamedObject[], last: Plan): boolean {
  return (
    batches.findLastIndex(
      (_, count) => fingerprintOfBatches(batches.slice(0, count)) === last.batchFingerprint,
    ) >= 0
  );
}

/** Whether a run on the last run's files could bring nothing new. */
async function wouldRepeat(
  { store }: Services,
  request: RunRequest,
  last: Plan,
  outcome: Outcome,
): Promise<boolean> {
  if (outcome.state === "superseded") return false;
  if (request.reason !== "train") {
    return request.reason === "upload" || outcome.state !== "failed" || outcome.inInput;
  }
  if (request.afterRun !== last.run) return true;
  // Asked outright, these files' own model must end up live, whatever was rolled back or withheld.
  const live = await liveRelease(store, request.dataset);
  return live?.token === last.token && last.batchFingerprint === "";
}

async function carryOn(services: Services, plan: Plan): Promise<true> {
  const { dataset, run } = plan;
  if ("refusal" in plan) {
    // Files that changed back while these were checked raised an event that found nothing to do.
    const stale = (await currentFiles(services.store, dataset)).fingerprint !== plan.fingerprint;
    if (stale) await services.queues.requests.send([{ dataset, reason: "upload" }]);
    return true;
  }
  const finished = await finishedTasks(services.store, plan);
  const unfinished = plan.tasks.flatMap((_, task) => (finished.has(task) ? [] : [{ dataset, run, task }]));
  if (unfinished.length === 0) {
    await concludeIfComplete(services, plan);
    return true;
  }
  await services.queues.tasks.send(unfinished);
  await services.store.put(keys.sent(plan), recordBytes({}));
  return true;
}
