import { version } from "../../package.json";
import type { Store } from "../storage/store.ts";
import { areaPrefix, keys } from "./keys.ts";
import { failureOf, type Plan } from "./records.ts";
import { releaseOfRun } from "./releases.ts";
import type { Outcome } from "./schemas.ts";
import type { Services } from "./services.ts";
import { isDamage, readRecord, recordBytes } from "./stored.ts";

const DAMAGED = "damaged";

/** A damaged plan stands for a run that failed, on files that nobody has, so the next look starts another. */
export function readPlan(store: Store, dataset: string, run: number): Promise<Plan | undefined> {
  return readRecord<Plan>(store, keys.plan(dataset, run)).catch((error): Plan => {
    if (!isDamage(error)) throw error;
    return {
      ...{ dataset, run, token: DAMAGED, fingerprint: DAMAGED, batchFingerprint: "" },
      ...{ reason: "upload", createdAt: new Date(0).toISOString(), refusal: failureOf(error) },
    };
  });
}

/** Whether this run is still the one stored under its number, as it is unless its dataset was deleted. */
export async function isStillStored(
  store: Store,
  { dataset, run, token }: Pick<Plan, "dataset" | "run" | "token">,
): Promise<boolean> {
  const stored = (await readPlan(store, dataset, run))?.token;
  return stored === token || stored === DAMAGED;
}

/** An unfinished run of another version has prepared data that this one would misread. */
export const isOutdated = (plan: Plan): boolean => plan.version !== version;

export async function lastPlan(store: Store, dataset: string): Promise<Plan | undefined> {
  const runs = (await store.folders(areaPrefix("runs", dataset))).map(Number).filter(Number.isInteger);
  for (const run of runs.sort((a, b) => b - a)) {
    const plan = await readPlan(store, dataset, run);
    if (plan) return plan;
  }
  return undefined;
}

/** Undefined while the run goes on. A release outranks the record, which is written after it. */
export async function readOutcome(store: Store, plan: Plan): Promise<Outcome | undefined> {
  if ("refusal" in plan) return { state: "failed", ...plan.refusal };
  const recorded = await readRecord<Outcome>(store, keys.outcome(plan.dataset, plan.run)).catch(
    (error): Outcome => {
      if (!isDamage(error)) throw error;
      return { state: "failed", ...failureOf(error) };
    },
  );
  if (recorded?.state === "released" || recorded?.state === "withheld") return recorded;
  const release = await releaseOfRun(store, plan.dataset, plan.run);
  return release ? { state: "released", release: release.number } : recorded;
}

/** The first outcome recorded for a run stands. */
export async function recordOutcome({ store, log }: Services, plan: Plan, outcome: Outcome): Promise<void> {
  const { dataset, run } = plan;
  if (!(await store.create(keys.outcome(dataset, run), recordBytes(outcome)))) return;
  log(`run-${outcome.state}`, {
    dataset,
    run,
    ...(outcome.state === "failed" && { code: outcome.error.code }),
  });
}

export const SUPERSEDED: Outcome = {
  state: "superseded",
  cause: "The dataset's files changed while this run was training.",
};

export const RESTARTED: Outcome = {
  state: "superseded",
  cause:
    "This run was started again, because a student was forgotten or another version of Skillscope had begun it.",
};

export async function finishedTasks(store: Store, plan: Plan): Promise<Set<number>> {
  const prefix = keys.taskResults(plan);
  return new Set((await store.list(prefix)).map(({ key }) => Number.parseInt(key.slice(prefix.length), 10)));
}
