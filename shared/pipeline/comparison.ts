import { type HeldOutScores, type Measure, type SkippedMethod, UNFIT_MODEL } from "../contracts/trainer.ts";
import { mean, standardError } from "../numerics/statistics.ts";
import type { Side } from "./keys.ts";
import type { Failure, TaskResult, Work } from "./records.ts";
import type { Comparison, Estimate, Standing } from "./schemas.ts";

type FinalResult = Extract<TaskResult, { fit: unknown }>;

/** A method whose every task succeeded. */
export interface FittedMethod extends FinalResult {
  readonly method: string;
  readonly heldOut: HeldOutScores;
}

export type Verdict =
  | { readonly failure: Failure }
  | { readonly winner: FittedMethod; readonly comparison: Comparison; readonly shortfall?: string };

/** Picks a run's winner from its tasks' results, which follow the order of `work.tasks`. */
export function compareMethods(work: Work, results: readonly TaskResult[]): Verdict {
  const methods = fittedMethods(work, results);
  if ("failure" in methods) return methods;
  const { fitted, failed } = methods;
  const measure = work.measures[0]?.name;
  const standings = fitted.map((each) => standingOf(each, fitted[0], measure));
  const leaders = standings
    .filter(({ method, lead }) => lead && exceeds(lead, work.clearLead) && !work.baselines?.includes(method))
    .sort((a, b) => (b.lead?.mean ?? 0) - (a.lead?.mean ?? 0));
  const guards = work.measures.filter(({ tolerance }) => tolerance !== undefined);
  const challenger = leaders.find(({ method }) => {
    const { heldOut } = fitted.find((each) => each.method === method) as FittedMethod;
    return !guards.some((guard) => shortfallOn(guard, heldOut, fitted[0].heldOut, work));
  });
  const winner = fitted.find(({ method }) => method === challenger?.method) ?? fitted[0];
  const skipped = [...work.skipped, ...failed.map(({ method, reason }) => ({ method, reason }))];
  const reason = explain(standings, work, challenger, leaders[0]);
  return {
    winner,
    comparison: {
      measures: work.measures.map(({ name, description }) => ({ name, description })),
      folds: work.folds,
      standings,
      skipped,
      reason,
    },
    shortfall:
      shortfallOf(winner.heldOut, work, results, "incumbent") ??
      shortfallOf(winner.heldOut, work, results, "control"),
  };
}

/** The methods that can be compared, the favourite first, and those that failed. */
function fittedMethods(
  work: Work,
  results: readonly TaskResult[],
): { failure: Failure } | { fitted: FittedMethod[]; failed: SkippedMethod[] } {
  // With a part of the results lost, neither the comparison nor the gate can be trusted.
  const lost = results.find((result) => "failure" in result && result.failure.error.code === "damaged-file");
  if (lost && "failure" in lost) return lost;
  const fitted: FittedMethod[] = [];
  const failed: (SkippedMethod & Failure)[] = [];
  for (const method of work.methods) {
    const own = resultsOf(work, results, "candidate", method);
    const failure = own.find((result) => "failure" in result)?.failure;
    const final = own.find((result) => "fit" in result);
    if (failure)
      failed.push({
        method,
        reason: `${failure.error.code === UNFIT_MODEL ? "" : "It failed: "}${failure.error.message}`,
        ...failure,
      });
    else if (final) fitted.push({ method, ...final, heldOut: joinFolds(own) });
  }
  const isUnfit = ({ error }: Failure): boolean => error.code === UNFIT_MODEL;
  const isBaseline = (method: string): boolean =>
    method !== work.methods[0] && !!work.baselines?.includes(method);
  const favourite = fitted.findIndex(({ method }) => !isBaseline(method));
  // A wrong setting is the user's to hear of, not something to work around with another method.
  const fatal =
    failed.find((each) => each.inInput && !isUnfit(each)) ?? (favourite === -1 ? failed[0] : undefined);
  if (fatal) return { failure: { error: fatal.error, inInput: fatal.inInput } };
  fitted.unshift(...fitted.splice(favourite, 1));
  return { fitted, failed };
}

function resultsOf(work: Work, results: readonly TaskResult[], side: Side, method?: string): TaskResult[] {
  return results.filter((_, index) => {
    const task = work.tasks[index];
    return task.side === side && (method === undefined || task.method === method);
  });
}

const unitsOn = ({ units, unitsOf }: HeldOutScores, measure: string): readonly string[] =>
  unitsOf?.[measure] ?? units;

function joinFolds(results: readonly TaskResult[]): HeldOutScores {
  const folds = results.flatMap((result) => ("scores" in result ? [result.scores] : []));
  const measures = Object.keys(folds[0]?.values ?? {});
  return {
    units: folds.flatMap(({ units }) => units),
    unitsOf: Object.fromEntries(measures.map((name) => [name, folds.flatMap((fold) => unitsOn(fold, name))])),
    values: Object.fromEntries(measures.map((name) => [name, folds.flatMap(({ values }) => values[name])])),
  };
}

function estimate(values: readonly number[]): Estimate {
  return { mean: mean(values), standardError: standardError(values) };
}

function standingOf(
  { method, heldOut, fit }: FittedMethod,
  favourite: FittedMethod,
  measure?: string,
): Standing {
  const scored = Object.entries(heldOut.values).filter(([, values]) => values.length > 0);
  const differences =
    measure === undefined || method === favourite.method
      ? []
      : pairedDifferences(heldOut, favourite.heldOut, measure);
  return {
    method,
    heldOut: heldOut.units.length,
    scores: Object.fromEntries(scored.map(([name, values]) => [name, estimate(values)])),
    ...(differences.length > 1 && { lead: estimate(differences) }),
    fit,
  };
}

/** a − b on each unit that both were scored on. Pairing takes out how hard each student is to judge. */
function pairedDifferences(a: HeldOutScores, b: HeldOutScores, measure: string): number[] {
  if (!a.values[measure] || !b.values[measure]) return [];
  const others = new Map(unitsOn(b, measure).map((unit, index) => [unit, b.values[measure][index]]));
  return unitsOn(a, measure).flatMap((unit, index) => {
    const other = others.get(unit);
    return other === undefined ? [] : [a.values[measure][index] - other];
  });
}

function exceeds(difference: Estimate, { standardErrors, least }: Work["clearLead"]): boolean {
  return difference.mean > Math.max(standardErrors * difference.standardError, least);
}

const show = ({ mean, standardError }: Estimate): string =>
  `${mean.toFixed(3)} ± ${standardError.toFixed(3)}`;

function explain(
  standings: readonly Standing[],
  { baselines = [] }: Work,
  challenger?: Standing,
  leader?: Standing,
): string {
  const favourite = standings[0].method;
  if (challenger?.lead) {
    return `${challenger.method} beat the default, ${favourite}, by ${show(challenger.lead)} on held-out data.`;
  }
  if (leader)
    return `${favourite} is the default. ${leader.method} led it on held-out data, but fitted the answers clearly worse.`;
  if (standings.length === 1) return `${favourite} was the only method trained.`;
  if (standings.slice(1).every(({ method }) => baselines.includes(method)))
    return `${favourite} is the default. The other methods were trained only for comparison.`;
  return standings.some(({ lead }) => lead)
    ? `${favourite} is the default, and no other candidate was clearly better on held-out data.`
    : `${favourite} is the default, and there were too few data to compare it with the others.`;
}

const RIVALS = { incumbent: "the live one's", control: "what it is with one batch fewer" };

const MIN_PAIRS = 10;
const CLEARLY_WORSE_STANDARD_ERRORS = 2;

/**
 * Says so when a retrained model is clearly worse than its rival. Each is judged on units that it did
 * not train on: the same units where enough are shared, or else by Welch's difference of means.
 */
function shortfallOf(
  candidate: HeldOutScores,
  work: Work,
  results: readonly TaskResult[],
  side: keyof typeof RIVALS,
): string | undefined {
  const rival = joinFolds(resultsOf(work, results, side));
  const measures = work.measures
    .filter((measure) => isScoredOn(measure, rival, candidate))
    .filter(({ tolerance }, index) => tolerance !== undefined || index === 0);
  for (const measure of measures) {
    const gap = shortfallOn(measure, candidate, rival, work);
    if (gap) return `The new model's held-out ${measure.name} is ${show(gap)} below ${RIVALS[side]}.`;
  }
  return undefined;
}

const isScoredOn = ({ name }: Measure, ...sides: HeldOutScores[]): boolean =>
  sides.every(({ values }) => values[name]?.length);

function shortfallOn(
  measure: Measure,
  candidate: HeldOutScores,
  incumbent: HeldOutScores,
  work: Work,
): Estimate | undefined {
  if (!isScoredOn(measure, incumbent, candidate)) return undefined;
  const differences = pairedDifferences(incumbent, candidate, measure.name);
  const [live, retrained] = [incumbent, candidate].map(({ values }) => estimate(values[measure.name]));
  const gap =
    differences.length >= MIN_PAIRS
      ? estimate(differences)
      : {
          mean: live.mean - retrained.mean,
          standardError: Math.hypot(live.standardError, retrained.standardError),
        };
  const least = measure.tolerance ?? work.clearLead.least;
  return exceeds(gap, { standardErrors: CLEARLY_WORSE_STANDARD_ERRORS, least }) ? gap : undefined;
}
