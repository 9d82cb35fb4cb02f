import type { Model } from "../contracts/model.ts";
import type { Task, Trainer } from "../contracts/trainer.ts";
import { closeModel, openModel } from "../network/session.ts";
import type { Store } from "../storage/store.ts";
import { keys } from "./keys.ts";
import type { TaskMessage } from "./messages.ts";
import { digestsOf, writeModel } from "./model-files.ts";
import { TRAINERS } from "./prepare.ts";
import { failureOf, type PlannedTask, type TaskResult, type WorkPlan } from "./records.ts";
import type { Services } from "./services.ts";
import { damaged, readBlob, unlessDamaged } from "./stored.ts";
import { settleTask } from "./task-results.ts";

export function runTask(services: Services, message: TaskMessage): Promise<void> {
  return settleTask(services, message, (plan) => perform(services.store, plan, plan.tasks[message.task]));
}

interface TaskOutput {
  readonly result: TaskResult;
  readonly toStore?: { readonly model: Model; readonly checks: unknown };
}

async function perform(store: Store, plan: WorkPlan, task: PlannedTask): Promise<TaskResult> {
  const key = keys.data(plan, task.side);
  const data = await readBlob(store, key).catch(unlessDamaged);
  if (data === undefined) return { failure: failureOf(damaged(key, "damaged or missing")) };
  // Fitting is deterministic, so its errors are recorded. The Store's errors propagate, and are retried.
  const { result, toStore } = await fitAndTry(await TRAINERS[plan.kind](), data, task).catch(
    (error): TaskOutput => ({ result: { failure: failureOf(error) } }),
  );
  // The model is written before the result, which is what lets a release point to it.
  if (toStore) await writeModel(store, plan, task.method, toStore.model, toStore.checks);
  return result;
}

async function fitAndTry(trainer: Trainer, data: unknown, { method, fold }: Task): Promise<TaskOutput> {
  const model = await trainer.fit(data, { method, fold });
  const exported = await openModel(model);
  try {
    if (fold === null) {
      const { fit, checks, notices } = await trainer.review(exported, data, model);
      return {
        result: { fit, notices, graphs: Object.keys(model.graphs), digests: digestsOf(model) },
        toStore: { model, checks },
      };
    }
    const scores = await trainer.score(exported, data, fold);
    if (Object.values(scores.values).every((values) => values.every(Number.isFinite)))
      return { result: { scores } };
    throw new Error("The exported model gave a score that is not a number");
  } finally {
    await closeModel(exported);
  }
}
