import type { Sheet } from "../../../contracts/files.ts";
import { mean, standardError } from "../../../numerics/statistics.ts";
import type { DesignName } from "./designs.ts";
import type { Outcome } from "./run.ts";
import { calibrationError } from "./scores.ts";

/** One method's means over the classrooms of a design on which it could run. */
export interface MethodSummary {
  readonly design: DesignName;
  readonly method: string;
  readonly classrooms: number;
  readonly par: number;
  /** Null where there is no limit. */
  readonly gap: number | null;
  readonly gapStandardError: number | null;
  readonly errors: number;
  /** Of the calls at 0.95 or 0.05, the share that are wrong. */
  readonly sureErrors: number;
  readonly pmrK: number;
  readonly aar: number;
  readonly rmse: number;
  /** Expected calibration error, with the classrooms pooled. */
  readonly ece: number;
  /** The mean of each classroom's own. */
  readonly classroomEce: number;
}

/** In the order in which each key first occurs. */
export function groupOutcomes(
  outcomes: readonly Outcome[],
  keyOf: (outcome: Outcome) => unknown,
): Outcome[][] {
  const groups = new Map<string, Outcome[]>();
  for (const outcome of outcomes) {
    const key = JSON.stringify(keyOf(outcome));
    if (!groups.get(key)?.push(outcome)) groups.set(key, [outcome]);
  }
  return [...groups.values()];
}

export function summarise(outcomes: readonly Outcome[]): MethodSummary[] {
  return groupOutcomes(outcomes, ({ design, method }) => [design, method]).map((runs) => ({
    design: runs[0].design,
    method: runs[0].method,
    classrooms: runs.length,
    par: mean(runs.map(({ par }) => par)),
    gap: runs[0].gap === undefined ? null : mean(runs.map(({ gap = 0 }) => gap)),
    gapStandardError: runs[0].gap === undefined ? null : standardError(runs.map(({ gap = 0 }) => gap)),
    errors: mean(runs.map(({ errors }) => errors)),
    sureErrors: mean(runs.map(({ sureErrors }) => sureErrors)) / (mean(runs.map(({ sure }) => sure)) || 1),
    pmrK: mean(runs.map(({ pmrK }) => pmrK)),
    aar: mean(runs.map(({ aar }) => aar)),
    rmse: mean(runs.map(({ rmse }) => rmse)),
    ece: calibrationError(runs),
    classroomEce: mean(runs.map((run) => calibrationError([run]))),
  }));
}

const COLUMNS = [
  "design",
  "rule",
  "quality",
  "trouble",
  "skills",
  "items",
  "students",
  "wrongLabels",
  "augmentedRows",
  "repeat",
  "method",
  "par",
  "gap",
  "aar",
  "errors",
  "rmse",
] as const;

/** A row for each classroom and method. */
export function outcomesSheet(outcomes: readonly Outcome[]): Sheet {
  return {
    rowCount: outcomes.length,
    columns: [
      ...COLUMNS.map((name) => ({ name, decimals: 4, cell: (row: number) => outcomes[row][name] ?? null })),
      { name: "ece", decimals: 4, cell: (row) => calibrationError([outcomes[row]]) },
      { name: "pmrK", decimals: 4, cell: (row) => outcomes[row].pmrK },
    ],
  };
}
