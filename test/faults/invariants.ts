import { expect } from "vitest";
import { range } from "../../shared/numerics/statistics.ts";
import { listDatasets } from "../../shared/pipeline/inspection.ts";
import { keys } from "../../shared/pipeline/keys.ts";
import { checkModelFiles, readModel } from "../../shared/pipeline/model-files.ts";
import type { Plan, Release } from "../../shared/pipeline/records.ts";
import { readRelease, releaseNumbers, requireRelease } from "../../shared/pipeline/releases.ts";
import { lastPlan, readOutcome, readPlan } from "../../shared/pipeline/runs.ts";
import type { Outcome } from "../../shared/pipeline/schemas.ts";
import { currentFiles, listNamed } from "../../shared/pipeline/snapshot.ts";
import type { Store } from "../../shared/storage/store.ts";
import { textAt } from "../storage/contract.ts";
import { DATASET, FORGOTTEN } from "./story.ts";

const idsOf = (table = "") =>
  table
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(",")[0]);
const isUnreadable = (table?: string) => new Set(idsOf(table)).size < idsOf(table).length;

/** What must hold once the pipeline is at rest. `gaveUp` says whether any message failed all its deliveries. */
export async function expectSound(store: Store, gaveUp: boolean) {
  const numbers = (await releaseNumbers(store, DATASET)).toReversed();
  const releases = (await Promise.all(
    numbers.map((number) => readRelease(store, DATASET, number)),
  )) as Release[];
  const runs = await endedRuns(store);
  expect(numbers, "release numbers").toEqual(range(numbers.length).map((index) => index + 1));
  const made = releases.filter(({ restores }) => restores === undefined).map(({ run }) => run);
  expect(made, "each run is released once, and after every older one").toEqual(
    [...new Set(made)].sort((a, b) => a - b),
  );
  const released = runs.filter(({ outcome }) => outcome.state === "released").map(({ plan }) => plan.run);
  expect(released, "the runs that say they were released").toEqual(made);
  for (const release of releases) await readModel(store, release);

  await expectLastFilesUsed(store, runs, releases, gaveUp);
  if (releases.length > 0) await expectBatchesAnswered(store, gaveUp);
}

interface Run {
  readonly plan: Plan;
  readonly outcome: Outcome;
}

async function endedRuns(store: Store): Promise<Run[]> {
  const runs: Run[] = [];
  for (const index of range((await lastPlan(store, DATASET))?.run ?? 0)) {
    const plan = (await readPlan(store, DATASET, index + 1)) as Plan;
    const outcome = await readOutcome(store, plan);
    if (!outcome) return expect.fail(`run ${plan.run} never ended`);
    if (outcome.state !== "released")
      expect("error" in outcome ? outcome.error.message : outcome.cause).toMatch(/\w/);
    runs.push({ plan, outcome });
  }
  return runs;
}

async function expectLastFilesUsed(store: Store, runs: Run[], releases: Release[], gaveUp: boolean) {
  const { fingerprint } = await currentFiles(store, DATASET);
  const last = runs.at(-1);
  expect(last?.plan.fingerprint, "the last run is of the last files").toBe(fingerprint);
  if (last?.outcome.state === "failed" && last.outcome.error.code === "gave-up")
    return expect(gaveUp).toBe(true);
  if (isUnreadable(await textAt(store, `datasets/${DATASET}/responses.csv`))) {
    return expect(last?.outcome).toMatchObject({
      state: "failed",
      inInput: true,
      error: { file: "responses.csv" },
    });
  }
  if (last?.outcome.state === "withheld") return expect(last.plan.reason).toBe("retrain");
  expect(last?.outcome, "the last run's outcome").toMatchObject({ state: "released" });
  expect(releases.at(-1)?.newestRun).toBe(last?.plan.run);
}

async function expectBatchesAnswered(store: Store, gaveUp: boolean) {
  for (const { key, name } of await listNamed(store, `batches/${DATASET}/`)) {
    const [batch, result, error] = await Promise.all(
      [key, keys.batchResult(DATASET, name), keys.batchError(DATASET, name)].map((each) =>
        textAt(store, each),
      ),
    );
    expect([result, error].filter(Boolean), `${name} has one result or one error`).toHaveLength(1);
    if (error?.includes("gave-up")) expect(gaveUp).toBe(true);
    else if (isUnreadable(batch)) expect(error, `the error of ${name}`).toContain("S001");
    else expect(idsOf(result), `the students in the result of ${name}`).toEqual(idsOf(batch));
  }
}

/** An upload that lands after a deletion may stay, with its result. Nothing else may. */
export function expectNothingLeft(stored: readonly string[]) {
  if (stored.some((key) => key.startsWith("datasets/"))) return;
  const late = stored.filter((key) => key.startsWith("batches/")).map((key) => key.slice("batches".length));
  expect(
    stored.filter((key) => !late.some((path) => key.includes(path))),
    "what outlived the deletion",
  ).toEqual([]);
}

/** As text in any encoding that the store uses. */
export function expectForgotten(objects: ReadonlyMap<string, { bytes: Uint8Array }>) {
  const holds = (bytes: Uint8Array) =>
    (["utf8", "utf16le"] as const).some((encoding) => Buffer.from(bytes).includes(FORGOTTEN, 0, encoding));
  expect(
    [...objects].filter(([, { bytes }]) => holds(bytes)).map(([key]) => key),
    "what still holds the student",
  ).toEqual([]);
}

/** After damage, one train gives a whole live release of the present files, and every batch its answer. */
export async function expectRepaired(store: Store, gaveUp: boolean) {
  const live = await requireRelease(store, DATASET);
  await checkModelFiles(store, live);
  expect((await readPlan(store, DATASET, live.run))?.fingerprint).toBe(
    (await currentFiles(store, DATASET)).fingerprint,
  );
  expect(await listDatasets(store)).toEqual([
    { name: DATASET, kind: "mastery", status: "live", release: live.number, method: "dina" },
  ]);
  await expectBatchesAnswered(store, gaveUp);
}
