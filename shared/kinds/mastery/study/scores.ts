import { range, sum } from "../../../numerics/statistics.ts";
import type { QMatrix } from "../data/qmatrix.ts";
import type { Diagnoses } from "../model/diagnosis.ts";

export interface Scores {
  /** The share of whole profiles that are right. */
  readonly par: number;
  /** The share of single skills that are right. */
  readonly aar: number;
  /** The root mean square of mastery probability less truth. */
  readonly rmse: number;
  /** Per tenth of the probability scale, Σ (probability − truth) over all cells' count. */
  readonly excess: readonly number[];
}

const BINS = 10;

/** Against students × skills in which a positive value is a mastered skill. */
export function scoreDiagnoses(
  { mastery, profile }: Pick<Diagnoses, "mastery" | "profile">,
  truth: ArrayLike<number>,
  skillCount: number,
): Scores {
  const excess = range(BINS).map(() => 0);
  let [wholes, singles, squares] = [0, 0, 0];
  for (let first = 0; first < truth.length; first += skillCount) {
    let right = 0;
    for (let cell = first; cell < first + skillCount; cell++) {
      const mastered = Number(truth[cell] > 0);
      if (profile[cell] === mastered) right++;
      squares += (mastery[cell] - mastered) ** 2;
      excess[Math.min(BINS - 1, Math.floor(mastery[cell] * BINS))] +=
        (mastery[cell] - mastered) / truth.length;
    }
    singles += right;
    if (right === skillCount) wholes++;
  }
  return {
    par: (wholes * skillCount) / truth.length,
    aar: singles / truth.length,
    rmse: Math.sqrt(squares / truth.length),
    excess,
  };
}

/** Expected calibration error, Σ_bins share · |mean probability − share of masters|, with the runs pooled. */
export function calibrationError(runs: readonly Pick<Scores, "excess">[]): number {
  return sum(range(BINS).map((bin) => Math.abs(sum(runs.map(({ excess }) => excess[bin]))))) / runs.length;
}

/** The teacher's rule: a skill's share of right answers, with mastery at more than half. */
export function subscores(
  { itemSkills, skillCount }: QMatrix,
  answers: Int8Array,
): Pick<Diagnoses, "mastery" | "profile"> {
  const cells = (answers.length / itemSkills.length) * skillCount;
  const net = new Float32Array(cells);
  const answered = new Float32Array(cells);
  answers.forEach((mark, at) => {
    const first = Math.floor(at / itemSkills.length) * skillCount;
    for (const skill of itemSkills[at % itemSkills.length]) {
      net[first + skill] += mark;
      answered[first + skill] += Math.abs(mark);
    }
  });
  return {
    mastery: net.map((lead, cell) => (1 + lead / Math.max(1, answered[cell])) / 2),
    profile: Uint8Array.from(net, (lead) => Number(lead > 0)),
  };
}
