import type { WalkSpreads } from "./model.ts";

/** Gives standard normal numbers. */
export type Normal = () => number;

/** What something says of a number x: the likelihood exp(pull · x − precision · x² / 2). */
export interface NormalLikelihood {
  readonly pull: number;
  readonly precision: number;
}

/**
 * A normal random walk over the quizzes, by the Kalman filter, with backward sampling and smoothing. At each quiz,
 * the answers give a normal likelihood for the walk plus the day's form.
 */
export class Walk {
  /** Per quiz: given the quizzes so far after `filter`, and given all of them after `smooth`. */
  readonly means: Float64Array;
  readonly variances: Float64Array;
  /** Per quiz, the variance of the step into it. */
  readonly steps: Float64Array;
  private form = 0;

  constructor(private readonly shares: readonly number[]) {
    [this.means, this.variances, this.steps] = [0, 1, 2].map(() => new Float64Array(shares.length));
  }

  use({ start, drift, form }: WalkSpreads): void {
    this.steps.set(this.shares.map((share, quiz) => (quiz === 0 ? start ** 2 : share * drift ** 2)));
    this.form = form ** 2;
  }

  /** Takes the quizzes from the position `first` on, and gives the log of the likelihood with the walk summed out. */
  filter(precisions: Float64Array, pulls: Float64Array, first: number): number {
    const { means, variances, steps, form } = this;
    let mean = 0;
    let variance = 0;
    let exponent = 0;
    let narrowing = 1;
    for (let quiz = 0; quiz < steps.length; quiz++) {
      variance += steps[quiz];
      const precision = precisions[first + quiz];
      if (precision > 0) {
        const pull = pulls[first + quiz];
        const share = 1 / (1 + precision * (variance + form));
        exponent += share * ((variance + form) * pull * pull + mean * (2 * pull - precision * mean));
        mean += share * variance * (pull - precision * mean);
        variance *= share * (1 + precision * form);
        narrowing *= share;
        if (narrowing < 1e-200) {
          exponent += Math.log(narrowing);
          narrowing = 1;
        }
      }
      means[quiz] = mean;
      variances[quiz] = variance;
    }
    return (exponent + Math.log(narrowing)) / 2;
  }

  /** Writes a draw of the whole walk from the position `first` on. It follows `filter`. */
  sample(normal: Normal, path: Float64Array, first: number): void {
    const { means, variances, steps } = this;
    for (let quiz = steps.length - 1, next = 0; quiz >= 0; quiz--) {
      const gain = quiz === steps.length - 1 ? 0 : variances[quiz] / (variances[quiz] + steps[quiz + 1]);
      next = means[quiz] + gain * (next - means[quiz]) + Math.sqrt(variances[quiz] * (1 - gain)) * normal();
      path[first + quiz] = next;
    }
  }

  smooth(): void {
    const { means, variances, steps } = this;
    for (let quiz = steps.length - 2; quiz >= 0; quiz--) {
      const gain = variances[quiz] / (variances[quiz] + steps[quiz + 1]);
      means[quiz] += gain * (means[quiz + 1] - means[quiz]);
      variances[quiz] = variances[quiz] * (1 - gain) + gain * gain * variances[quiz + 1];
    }
  }
}
