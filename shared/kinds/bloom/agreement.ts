import { range, round, sum } from "../../numerics/statistics.ts";

export interface LevelAgreement {
  /** Questions with this label. */
  readonly count: number;
  /** The share of those that read as this level, or null when there are none. */
  readonly recall: number | null;
  /** The share of the questions read as this level that have its label, or null when none is. */
  readonly precision: number | null;
  readonly f1: number | null;
}

/** The measures that Mead and Zhou report. */
export interface Agreement {
  readonly accuracy: number;
  /** Exact, at 95% (Clopper–Pearson). */
  readonly interval: readonly [number, number];
  /** The accuracy of always giving the commonest level. */
  readonly noInformationRate: number;
  readonly levels: readonly LevelAgreement[];
}

/** From counts with a row per labelled level and a column per predicted level. */
export function agreementOf(confusion: readonly (readonly number[])[]): Agreement {
  const share = (part: number, whole: number): number | null => (whole === 0 ? null : round(part / whole, 4));
  const counts = confusion.map(sum);
  const [right, total] = [sum(confusion.map((row, level) => row[level])), sum(counts)];
  return {
    accuracy: round(right / total, 4),
    interval: [round(lowerBound(right, total), 4), round(1 - lowerBound(total - right, total), 4)],
    noInformationRate: round(Math.max(...counts) / total, 4),
    levels: counts.map((count, level) => {
      const [both, predicted] = [confusion[level][level], sum(confusion.map((row) => row[level]))];
      return {
        count,
        recall: share(both, count),
        precision: share(both, predicted),
        f1: share(2 * both, count + predicted),
      };
    }),
  };
}

/** The p at which P(Binomial(trials, p) ≥ successes) = 0.025, by bisection. */
function lowerBound(successes: number, trials: number): number {
  const logChoose = sum(range(successes).map((k) => Math.log((trials - k) / (k + 1))));
  let [low, high] = [0, successes / trials];
  while (high - low > 1e-6) {
    const p = (low + high) / 2;
    let term = Math.exp(logChoose + successes * Math.log(p) + (trials - successes) * Math.log1p(-p));
    let tail = 0;
    for (let k = successes; k <= trials && term > 1e-12; k++) {
      tail += term;
      term *= ((trials - k) * p) / ((k + 1) * (1 - p));
    }
    if (tail < 0.025) low = p;
    else high = p;
  }
  return low;
}
