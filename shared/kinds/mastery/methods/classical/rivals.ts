import type { Random } from "../../../../numerics/random.ts";
import { range } from "../../../../numerics/statistics.ts";
import type { BinaryExam } from "../../data/exam.ts";
import { profilePosterior, skillMastery } from "../../model/posterior.ts";
import { type EmResult, type Likelihood, runEm, type StoppingRule } from "./em.ts";
import { hasReversedSkill, orient } from "./orientation.ts";
import { modelOf } from "./parameters.ts";
import { wideStart } from "./starts.ts";

/** Another maximum that is nearly as likely as the best, yet diagnoses differently. */
export interface Rival {
  /** How far its log-likelihood is below the best. */
  readonly gap: number;
  /** The students for whom it calls some skill the other way. */
  readonly changed: number;
}

export interface Maxima {
  readonly best: EmResult;
  readonly rival?: Rival;
}

/** Enough to tell which maximum a start is bound for. */
const ROUGH_STOPPING: StoppingRule = { maxCycles: 60, tolerance: 0.02 };
/** Rough ends this close in log-likelihood count as one maximum. */
const SAME_MAXIMUM_GAP = 0.3;
/** About where a likelihood ratio becomes strong evidence: 150 to 1. */
const MAX_RIVAL_GAP = 5;
const MAX_FINISHED = 4;
const MIN_CHANGED_SHARE = 0.02;

/**
 * Follows more starts to their ends, until the maxima found are probably all there are or the E steps are spent.
 * After n starts and w maxima, w (n − 1) / (n − w − 2) are expected in all (Boender & Rinnooy Kan 1987).
 */
export async function searchFurther(
  likelihood: Likelihood,
  exam: BinaryExam,
  first: EmResult,
  { maxSteps, stopping }: { maxSteps: number; stopping: StoppingRule },
  random: Random,
): Promise<Maxima> {
  let steps = 0;
  const counting = {
    ...likelihood,
    count: (parameters: Float64Array) => {
      steps++;
      return likelihood.count(parameters);
    },
  };
  const ends = [first];
  const mayBeMore = (n: number, w: number): boolean => n <= w + 2 || (w * (n - 1)) / (n - w - 2) >= w + 0.5;
  for (let starts = 1; steps < maxSteps && mayBeMore(starts, ends.length); starts++) {
    const end = await runEm(counting, wideStart(likelihood, random), ROUGH_STOPPING);
    if (hasReversedSkill(likelihood.index, orient(likelihood, end))) continue;
    const twin = ends.findIndex(
      ({ logLikelihood }) => Math.abs(logLikelihood - end.logLikelihood) < SAME_MAXIMUM_GAP,
    );
    if (twin === -1) ends.push(end);
    else if (end.logLikelihood > ends[twin].logLikelihood) ends[twin] = end;
  }
  const leaders = byLikelihood(ends).filter(
    (end, _, [top]) => top.logLikelihood - end.logLikelihood < MAX_RIVAL_GAP,
  );
  const finished = [first];
  for (const end of leaders.slice(0, MAX_FINISHED).filter((each) => each !== first)) {
    const maximum = orient(likelihood, await runEm(likelihood, end.parameters, stopping));
    if (!hasReversedSkill(likelihood.index, maximum)) finished.push(maximum);
  }
  const [best, ...others] = byLikelihood(finished);
  return { best, rival: nearestRival(likelihood, exam, best, others) };
}

function byLikelihood(ends: readonly EmResult[]): EmResult[] {
  return ends.toSorted((a, b) => b.logLikelihood - a.logLikelihood);
}

function nearestRival(
  { index }: Likelihood,
  exam: BinaryExam,
  best: EmResult,
  others: readonly EmResult[],
): Rival | undefined {
  const callsOf = ({ parameters }: EmResult): string[] => {
    const posteriorOf = profilePosterior(modelOf(index, parameters));
    return range(exam.studentCount).map((student) =>
      skillMastery(posteriorOf(exam.answers, student * exam.itemSkills.length).probabilities, index.space)
        .map(Math.round)
        .join(""),
    );
  };
  let calls: string[] | undefined;
  for (const other of others) {
    const gap = best.logLikelihood - other.logLikelihood;
    if (gap >= MAX_RIVAL_GAP) break;
    calls ??= callsOf(best);
    const changed = callsOf(other).filter((call, student) => call !== calls?.[student]).length;
    if (changed >= MIN_CHANGED_SHARE * exam.studentCount) return { gap, changed };
  }
  return undefined;
}
