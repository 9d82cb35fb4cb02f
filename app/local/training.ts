import { setTimeout as sleep } from "node:timers/promises";
import { createAugmentHandler } from "../../functions/augment/handler.ts";
import type { SourceFile } from "../../shared/contracts/files.ts";
import { loadRuntime } from "../../shared/network/session.ts";
import { replaceFiles, trainRequest } from "../../shared/pipeline/datasets.ts";
import { requireDataset, viewOfRun } from "../../shared/pipeline/inspection.ts";
import type { RunRequest } from "../../shared/pipeline/messages.ts";
import { checkDatasetName } from "../../shared/pipeline/names.ts";
import { prepareSnapshot } from "../../shared/pipeline/prepare.ts";
import { errorOf } from "../../shared/pipeline/records.ts";
import { lastPlan } from "../../shared/pipeline/runs.ts";
import type { RunView } from "../../shared/pipeline/schemas.ts";
import { fingerprintOf } from "../../shared/pipeline/snapshot.ts";
import type { Checked } from "../../shared/pipeline/start-run.ts";
import { isDamage } from "../../shared/pipeline/stored.ts";
import type { Workspace } from "./workspace.ts";

type Pipeline = Pick<Workspace, "services" | "runner">;
export type Progress = (tasks: RunView["tasks"]) => void;

export interface Training {
  /** The run that was followed; absent when there was nothing new to learn from. */
  readonly run?: RunView;
}

const LOCAL_POLL_MILLISECONDS = 100;
const REMOTE_POLL_MILLISECONDS = 500;

/** Makes these files the dataset, and follows their run to its end. `accept` is called once they have passed. */
export async function trainOnFiles(
  pipeline: Pipeline,
  dataset: string,
  files: readonly SourceFile[],
  progress?: Progress,
  accept?: () => Promise<void>,
): Promise<Training> {
  const { store } = pipeline.services;
  checkDatasetName(dataset);
  if (pipeline.runner) await loadRuntime();
  // Checked before anything is stored, so that a bad file replaces no good one.
  const checked = {
    fingerprint: fingerprintOf(files),
    prepared: await prepareSnapshot({ files, batches: [] }),
  };
  await accept?.();
  const request = await trainRequest(store, dataset);
  await replaceFiles(store, dataset, files);
  const training = await follow(pipeline, request, checked, progress).catch(async (error) => {
    if (!isDamage(error)) throw error;
    // The run that was carried on had lost a file. A new one needs nothing of it.
    return follow(pipeline, await trainRequest(store, dataset), checked, progress);
  });
  if ((await lastPlan(store, dataset))?.fingerprint === checked.fingerprint) return training;
  throw new Error("Somebody else changed the dataset's files meanwhile, and theirs were trained on instead.");
}

export async function retrain(pipeline: Pipeline, dataset: string, progress?: Progress): Promise<Training> {
  await requireDataset(pipeline.services.store, dataset);
  return follow(pipeline, { dataset, reason: "retrain" }, undefined, progress);
}

/** Augments here even when a stack does the training, since only then is it known whether a run began. */
async function follow(
  { services, runner }: Pipeline,
  request: RunRequest,
  checked: Checked | undefined,
  progress: Progress | undefined,
): Promise<Training> {
  const lastRun = async (): Promise<RunView | undefined> => {
    const plan = await lastPlan(services.store, request.dataset);
    return plan && viewOfRun(services.store, plan);
  };
  const before = await lastRun();
  await createAugmentHandler(services, checked)(request);

  const report = async (): Promise<RunView | undefined> => {
    const run = await lastRun();
    if (run?.state === "training") progress?.(run.tasks);
    return run;
  };
  if (runner) {
    const idle = runner.idle().then(() => true);
    const tick = (): Promise<boolean> => sleep(LOCAL_POLL_MILLISECONDS, false, { ref: false });
    while (!(await Promise.race([idle, tick()]))) if (progress) await report();
  } else {
    while ((await report())?.state === "training") await sleep(REMOTE_POLL_MILLISECONDS);
  }
  const run = await lastRun();
  if (run?.state === "failed") throw errorOf(run);
  return run && (run.number !== before?.number || before.state === "training") ? { run } : {};
}
