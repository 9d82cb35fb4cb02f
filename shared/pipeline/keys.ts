import { checkDatasetName } from "./names.ts";

/**
 * Every area of the Store, in the order in which a dataset is deleted: first what starts work, then what
 * serves answers, then the rest.
 */
export const AREAS = [
  "tests",
  "datasets",
  "batches",
  "releases",
  "runs",
  "work",
  "models",
  "results",
  "answered",
] as const;
export type Area = (typeof AREAS)[number];

/** Every key is built on this, so no name can leave its prefix. */
export function areaPrefix(area: Area, dataset: string): string {
  return `${area}/${checkDatasetName(dataset)}/`;
}

/**
 * A run's own files lie under its token, its number and a hash of its inputs. Two handlers that race for
 * one number, or a task left over from a deleted dataset, then cannot write into each other's run.
 */
export interface RunFolder {
  readonly dataset: string;
  readonly token: string;
}

/** Whose data a task uses: this run's, the live release's, or this run's without its least alike batch. */
export type Side = "candidate" | "incumbent" | "control";

export const keys = {
  plan: (dataset: string, run: number): string => `${areaPrefix("runs", dataset)}${run}/plan.json`,
  outcome: (dataset: string, run: number): string => `${areaPrefix("runs", dataset)}${run}/outcome.json`,
  origin: (dataset: string): string => `${areaPrefix("runs", dataset)}origin.json`,
  erasureMark: (dataset: string): string => `${areaPrefix("runs", dataset)}erasure.json`,
  release: (dataset: string, number: number): string => `${areaPrefix("releases", dataset)}${number}.json`,

  work: ({ dataset, token }: RunFolder): string => `${areaPrefix("work", dataset)}${token}/`,
  snapshot: (run: RunFolder): string => `${keys.work(run)}snapshot.bin`,
  data: (run: RunFolder, side: Side): string => `${keys.work(run)}${side}.bin`,
  sent: (run: RunFolder): string => `${keys.work(run)}sent.json`,
  taskResults: (run: RunFolder): string => `${keys.work(run)}tasks/`,
  taskResult: (run: RunFolder, task: number): string => `${keys.taskResults(run)}${task}.json`,

  models: ({ dataset, token }: RunFolder): string => `${areaPrefix("models", dataset)}${token}/`,
  model: (run: RunFolder, method: string): string => `${keys.models(run)}${method}/`,

  batch: (dataset: string, file: string): string => areaPrefix("batches", dataset) + file,
  batchResult: (dataset: string, file: string): string => `${areaPrefix("results", dataset)}${file}.csv`,
  batchError: (dataset: string, file: string): string =>
    `${areaPrefix("results", dataset)}${file}.error.json`,
  batchReceipt: (dataset: string, file: string): string => `${areaPrefix("answered", dataset)}${file}.json`,
};
