import { version } from "../../package.json";
import { concludeIfComplete } from "./conclude.ts";
import { erasureMark, hasErasureMark, removeUnmarkedWork, tokenOf } from "./erasures.ts";
import { keys, type RunFolder } from "./keys.ts";
import { missingTables } from "./kinds.ts";
import { removeLeftovers } from "./leftovers.ts";
import type { RunRequest } from "./messages.ts";
import { checkModelFiles } from "./model-files.ts";
import type { Failure, Plan, Work } from "./records.ts";
import { liveRelease } from "./releases.ts";
import { batchesForRun, type RunBatches } from "./run-batches.ts";
import {
  finishedTasks,
  isOutdated,
  lastPlan,
  RESTARTED,
  readOutcome,
  recordOutcome,
  SUPERSEDED,
} from "./runs.ts";
import type { Outcome } from "./schemas.ts";
import type { Services } from "./services.ts";
import { type CurrentFiles, currentFiles } from "./snapshot.ts";
import { deleteUnder, readBlob, recordBytes, unlessDamaged } from "./stored.ts";

/** What a new run would be made from. */
export interface Opening extends RunBatches {
  readonly folder: RunFolder;
  readonly reason: Plan["reason"];
  readonly current: CurrentFiles;
  /** For a retraining, the last run, when its files are unchanged and only batches can make a difference. */
  readonly repeats?: Plan;
}

/** Stores a run's data and says what its tasks are; or says why it cannot run; or finds it pointless. */
export type Planner = (opening: Opening) => Promise<Work | { readonly refusal: Failure } | undefined>;

/** Looks at a dataset again, and starts a run, or carries the last one on, or does nothing. */
export async function openRun(services: Services, request: RunRequest, planner: Planner): Promise<void> {
  while (!(await tryToOpen(services, request, planner))) {
    // Another handler took the run's number, perhaps with older files.
  }
  await removeUnmarkedWork(services.store, request.dataset);
  await removeLeftovers(services.store, request.dataset);
}

async function tryToOpen(services: Services, request: RunRequest, planner: Planner): Promise<boolean> {
  const { store } = services;
  const { dataset } = request;
  // The plan is read before the files: whoever creates the next one has then seen files at least as new.
  const last = await lastPlan(store, dataset);
  const outcome = last && (await readOutcome(store, last));
  const mark = await erasureMark(store, dataset);
  const current = await currentFiles(store, dataset);
  const sameFiles = last?.fingerprint === current.fingerprint;
  if (last && !outcome) {
    if (sameFiles && !isOutdated(last) && hasErasureMark(last.token, mark)) {
      // Every file of an upload raises an event, and each would otherwise pay for the same tasks again.
      const queued = request.reason === "upload" && !request.tasksLost && (await store.stat(keys.sent(last)));
      return queued ? true : continueRun(services, last);
    }
    await recordOutcome(services, last, sameFiles ? RESTARTED : SUPERSEDED);
  }
  if (missingTables(current.objects.map(({ name }) => name))) {
    // An event for the files as they were may have come and gone while the run still seemed alive.
    return !last || outcome !== undefined;
  }

  const hasEnded = sameFiles && outcome !== undefined && outcome.state !== "superseded";
  // A retraining that was cut short starts again as one, so that it is still held to the live release.
  const reason = sameFiles && !hasEnded && request.reason === "upload" ? last.reason : request.reason;
  const repeats = hasEnded && (await wouldRepeat(services, request, last, outcome)) ? last : undefined;
  const isReplay =
    request.reason === "upload" || (request.reason === "train" && request.afterRun !== last?.run);
  if (repeats && isReplay) return answerWaiting(services, dataset);
  const batches = await batchesForRun(store, dataset, reason);
  // Once a batch is held responsible for a worse model, the same batches without it are something new.
  const wasBlamed = reason === "retrain" && outcome?.state === "withheld" && outcome.batch !== undefined;
  if (batches.batchFingerprint === repeats?.batchFingerprint && !wasBlamed)
    return answerWaiting(services, dataset);

  const run = (last?.run ?? 0) + 1;
  const token = tokenOf(run, mark, [current.fingerprint, batches.batchFingerprint, reason, version]);
  const opening = { ...batches, folder: { dataset, token }, reason, current };
  return begin(services, run, { ...opening, repeats: reason === "retrain" ? repeats : undefined }, planner);
}

/** A process killed just after releasing left its waiting batches unanswered. */
async function answerWaiting({ queues }: Services, dataset: string): Promise<true> {
  await queues.batches.send([{ dataset }]);
  return true;
}

async function begin(services: Services, run: number, opening: Opening, planner: Planner): Promise<boolean> {
  const { store, log, now } = services;
  const work = await planner(opening);
  if (!work) return true;
  const { folder, reason, current, batchFingerprint } = opening;
  const { dataset } = folder;
  if (!hasErasureMark(folder.token, await erasureMark(store, dataset))) {
    // A student was forgotten since the files were read, and may be in what was just stored.
    await deleteUnder(store, keys.work(folder));
    return false;
  }
  const plan: Plan = {
    ...{ ...folder, run, reason, version, fingerprint: current.fingerprint, batchFingerprint },
    createdAt: now().toISOString(),
    ...work,
  };
  if (!(await store.create(keys.plan(dataset, run), recordBytes(plan)))) return false;
  if ("refusal" in plan) log("run-failed", { dataset, run, code: plan.refusal.error.code });
  else log("run-started", { dataset, run, reason, tasks: plan.tasks.length });
  return continueRun(services, plan);
}

/** Whether a run on the last run's files and batches could bring nothing new. */
async function wouldRepeat(
  { store }: Services,
  request: RunRequest,
  last: Plan,
  outcome: Outcome,
): Promise<boolean> {
  if (request.reason === "upload") return true;
  if (request.reason === "retrain") {
    if (outcome.state !== "failed" || outcome.inInput) return true;
    // What ran out of time or memory would do so again, and be paid for every night.
    return request.scheduled === true && outcome.error.code === "gave-up";
  }
  if (request.afterRun !== last.run) return true;
  // Asked outright, this version's own model of these files must end up live and whole, whatever came before.
  const live = await liveRelease(store, request.dataset).catch(unlessDamaged);
  if (live?.token !== last.token || isOutdated(last)) return false;
  const parts = [checkModelFiles(store, live), readBlob(store, keys.snapshot(live))];
  return (await Promise.all(parts.map((part) => part.catch(unlessDamaged)))).every(Boolean);
}

async function continueRun(services: Services, plan: Plan): Promise<true> {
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
