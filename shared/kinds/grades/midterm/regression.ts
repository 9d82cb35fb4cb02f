import { choleskySolver } from "../../../numerics/cholesky.ts";
import { argmax, dot, range, sum } from "../../../numerics/statistics.ts";
import type { Marks } from "../tables/gradebook.ts";
import { type AssignmentNorm, hasMark, type Stage } from "./stage.ts";

/** All that a linear regression on any of the assignments needs to know of the training class. */
export interface Moments {
  readonly students: number;
  /** By category, then place. */
  readonly assignments: readonly (readonly AssignmentNorm[])[];
  /**
   * The means, and the lower triangle of the covariances, of `assignmentValues` and last of two outcomes: the
   * grade's place on the scale, and its distance from the mean place.
   */
  readonly centres: readonly number[];
  readonly covariances: readonly (readonly number[])[];
}

/** A standardised sum of some of a student's `assignmentValues`. */
export interface Term {
  readonly values: readonly number[];
  readonly centre: number;
  readonly spread: number;
}

export interface StageLine {
  readonly terms: readonly Term[];
  /** For each of the two outcomes. */
  readonly weights: readonly Float64Array[];
  readonly penalty: number;
  /** The expected error for a new student, in steps of the scale. */
  readonly error: number;
}

const PENALTIES = [0.1, 1, 4, 16];
/** The latest assignment is in its category's sum already, so its own term is scaled down, and shrunk more. */
const LATEST_DAMPING = 2;

/**
 * Two values per assignment, both about 0 for an average student: the mark, and whether there is none. A gap
 * takes the mean of the category's earlier marks, so that no value depends on what is still to come.
 */
export function assignmentValues(marks: Marks, assignments: Moments["assignments"]): number[] {
  const values: number[] = [];
  assignments.forEach((norms, category) => {
    let [total, count] = [0, 0];
    norms.forEach(({ mean, rate }, place) => {
      if (!hasMark(marks[category], place)) {
        values.push(count && total / count, rate);
        return;
      }
      values.push(marks[category][place] - mean, rate - 1);
      total += marks[category][place] - mean;
      count++;
    });
  });
  return values;
}

export function termValues(terms: readonly Term[], values: readonly number[]): Float64Array {
  return Float64Array.from(
    terms,
    (term) => (sum(term.values.map((at) => values[at])) - term.centre) / term.spread,
  );
}

/**
 * Ridge regression of each outcome on the work so far, w = (C + λ/n I)⁻¹ c, as if the training class had been
 * stopped at this stage. Generalised cross-validation, RSS/n / (1 − df/n)², chooses the terms and λ.
 */
export function stageLine(moments: Moments, stage: Stage): StageLine {
  const lines = termChoices(moments, stage).flatMap((terms) => ridgeFits(moments, terms));
  return lines[argmax(lines.map(({ error }) => -error))];
}

/** Per category, the correlation of a student's number of gaps with their final grade. */
export function gapCorrelations(moments: Moments): number[] {
  const grade = [moments.covariances.length - 2];
  const wholeTerm = moments.assignments.map(({ length }) => range(length));
  return markPositions(moments, wholeTerm).map((marks) => {
    const gaps = marks.map((at) => at + 1);
    const spreads = Math.sqrt(covariance(moments, gaps, gaps) * covariance(moments, grade, grade));
    return spreads > 1e-6 ? covariance(moments, gaps, grade) / spreads : 0;
  });
}

/** Where a stage's marks are among the `assignmentValues`. Each is followed by its gap. */
function markPositions({ assignments }: Moments, stage: Stage): number[][] {
  let end = 0;
  return assignments.map(({ length }, category) => {
    end += length;
    return stage[category].map((place) => 2 * (end - length + place));
  });
}

/** Each category's marks and its gaps; then also those of its latest assignment by itself. */
function termChoices(moments: Moments, stage: Stage): Term[][] {
  const marks = markPositions(moments, stage);
  const termsOf = (sums: readonly number[][], damping: number): Term[] =>
    [...sums, ...sums.map((own) => own.map((at) => at + 1))]
      .map((values) => ({
        values,
        centre: sum(values.map((at) => moments.centres[at])),
        spread: damping * Math.sqrt(covariance(moments, values, values)),
      }))
      .filter(({ spread }) => spread > 1e-6);
  const latest = marks.filter(({ length }) => length > 1).map((own) => own.slice(-1));
  const sums = termsOf(marks, 1);
  return [sums, [...sums, ...termsOf(latest, LATEST_DAMPING)]];
}

function ridgeFits(moments: Moments, terms: readonly Term[]): StageLine[] {
  const { students, covariances } = moments;
  const outcomes = [[covariances.length - 2], [covariances.length - 1]];
  const gram = terms.map((a) =>
    terms.map((b) => covariance(moments, a.values, b.values) / (a.spread * b.spread)),
  );
  const [withGrade, withDistance] = outcomes.map((outcome) =>
    terms.map(({ values, spread }) => covariance(moments, values, outcome) / spread),
  );
  return PENALTIES.map((penalty) => {
    const ridge = penalty / students;
    const solve = choleskySolver(gram.map((row, j) => row.with(j, row[j] + ridge)));
    const weights = solve(withGrade);
    const residual =
      covariance(moments, outcomes[0], outcomes[0]) - dot(weights, withGrade) - ridge * dot(weights, weights);
    const freedom = 1 + sum(range(terms.length).map((j) => solve(gram[j])[j]));
    return {
      terms,
      weights: [weights, solve(withDistance)],
      penalty,
      error: Math.sqrt(Math.max(0, residual)) / (1 - freedom / students),
    };
  });
}

function covariance({ covariances }: Moments, left: readonly number[], right: readonly number[]): number {
  let total = 0;
  for (const i of left) for (const j of right) total += covariances[Math.max(i, j)][Math.min(i, j)];
  return total;
}
