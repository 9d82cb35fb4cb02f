import { concludeIfComplete } from "./conclude.ts";
import { erasureMark, hasErasureMark } from "./erasures.ts";
import { keys } from "./keys.ts";
import type { TaskMessage } from "./messages.ts";
import type { TaskResult, WorkPlan } from "./records.ts";
import { isOutdated, isStillStored, readOutcome, readPlan } from "./runs.ts";
import type { Services } from "./services.ts";
import { hasFiles } from "./snapshot.ts";
import { deleteUnder, recordBytes } from "./stored.ts";

type Producer = (plan: WorkPlan) => Promise<TaskResult>;

/** Gives a task its result unless it has one or its run is over, then sees whether the run can end. */
export async function settleTask(services: Services, message: TaskMessage, produce: Producer): Promise<void> {
  const { dataset } = message;
  await settle(services, message, produce);
  // If the dataset was deleted meanwhile, another look clears away what this or a killed delivery wrote.
  if (!(await hasFiles(services.store, dataset)))
    await services.queues.requests.send([{ dataset, reason: "upload" }]);
}

async function settle(
  services: Services,
  { dataset, run, task }: TaskMessage,
  produce: Producer,
): Promise<void> {
  const { store, log } = services;
  const plan = await readPlan(store, dataset, run);
  if (!plan || "refusal" in plan || task >= plan.tasks.length) return;
  const isStale = async (): Promise<boolean> =>
    isOutdated(plan) || !hasErasureMark(plan.token, await erasureMark(store, dataset));
  // Another look starts the run afresh, from its files, and clears away what this one wrote.
  const restart = (): Promise<void> => services.queues.requests.send([{ dataset, reason: "upload" }]);
  if (await isStale()) {
    await restart();
    if (!(await readOutcome(store, plan))) return;
  }
  const key = keys.taskResult(plan, task);
  if (!(await store.stat(key)) && !(await readOutcome(store, plan))) {
    const result = await produce(plan);
    // A student may have been forgotten meanwhile.
    if (await isStale()) return restart();
    const created = await store.create(key, recordBytes(result));
    if (created && "failure" in result) {
      log("task-failed", { dataset, run, method: plan.tasks[task].method, code: result.failure.error.code });
    }
    if (!(await isStillStored(store, plan))) {
      // The dataset was deleted meanwhile, and what this task wrote must not outlive it.
      await deleteUnder(store, keys.models(plan));
      await deleteUnder(store, keys.work(plan));
      return;
    }
  }
  await concludeIfComplete(services, plan);
}
