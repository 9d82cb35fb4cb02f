import { dot, mean, range, variance } from "../../../numerics/statistics.ts";
import type { Student } from "../class.ts";
import type { Sample } from "../methods/cumulative.ts";
import { fitRegressions } from "../methods/fit.ts";
import { ridgeLines } from "../methods/ridge.ts";
import { evenPart } from "../methods/sample.ts";
import { fitCurved } from "./curved.ts";
import type { Link, MidtermModel } from "./predict.ts";
import { assignmentValues, type Moments, stageLine, termValues } from "./regression.ts";
import { assignmentNorms, MIN_ANONYMOUS, type Stage } from "./stage.ts";

/** The card holds no student data, and the covariances of fewer students would give theirs away. */
const MIN_STUDENTS = 10;
const MAX_STUDENTS = 2000;
const MAX_LINK_STUDENTS = 1000;
/** Each stage that gets a link has about this many times the assignments of the one before. */
const STAGE_RATIO = 1.2;

/** Our own: what predicts the final grade from any set of assignments, without keeping a student's marks. */
export function fitMidterm(all: readonly Student[], gradeCount: number): MidtermModel | undefined {
  if (all.length < MIN_STUDENTS) return undefined;
  const students = evenPart(all, MAX_STUDENTS);
  const assignments = assignmentNorms(students.map(({ byAssignment }) => byAssignment));
  const usual = mean(students.map(({ final }) => final));
  const rows = students.map(({ byAssignment, final }) => [
    ...assignmentValues(byAssignment, assignments),
    final,
    Math.abs(final - usual),
  ]);
  const moments = { students: students.length, assignments, ...momentsOf(rows) };
  const links = trialStages(assignments).map((stage) => fitLink(moments, stage, rows, gradeCount));
  return { ...moments, links: links.sort((a, b) => a.error - b.error) };
}

function momentsOf(rows: readonly (readonly number[])[]): Pick<Moments, "centres" | "covariances"> {
  const columns = rows[0].map((_, at) => Float64Array.from(rows, (row) => row[at]));
  const kept = columns.map((values, at) =>
    at >= columns.length - 2 || isAnonymous(values) ? values : values.fill(0),
  );
  const centres = kept.map(mean);
  const centred = kept.map((values, at) => values.map((value) => value - centres[at]));
  const covariances = centred.map((left, i) =>
    centred.slice(0, i + 1).map((right) => dot(left, right) / rows.length),
  );
  return { centres, covariances };
}

/** A column in which only one or two students differ from the rest would give their values away. */
function isAnonymous(values: Float64Array): boolean {
  const sorted = values.toSorted();
  const usual = sorted[sorted.length >> 1];
  return values.filter((value) => value !== usual).length >= MIN_ANONYMOUS;
}

/** From the first assignment to the last, as if every category's were spread evenly, and ended with the term. */
function trialStages(assignments: Moments["assignments"]): Stage[] {
  const order = assignments
    .flatMap(({ length }, category) =>
      range(length).map((place) => ({ category, place, time: (place + 1) / length })),
    )
    .sort((a, b) => a.time - b.time);
  const stages: Stage[] = [];
  for (let count = order.length; count > 0; count = Math.min(count - 1, Math.round(count / STAGE_RATIO))) {
    const had = order.slice(0, count);
    stages.push(
      assignments.map((_, at) => had.filter(({ category }) => category === at).map(({ place }) => place)),
    );
  }
  return stages;
}

/** Fitted to leave-one-out scores, so that the probabilities are those of new students. */
function fitLink(
  moments: Moments,
  stage: Stage,
  rows: readonly (readonly number[])[],
  gradeCount: number,
): Link {
  const { terms, penalty, error } = stageLine(moments, stage);
  const termRows = rows.map((row) => termValues(terms, row));
  const [finals, distances] = [2, 1].map((fromEnd) => rows.map((row) => row[row.length - fromEnd]));
  const [first, second] = [finals, distances].map((outcome) => {
    const [{ leftOut, intercept }] = ridgeLines({ rows: termRows, finals: outcome, gradeCount }, [penalty]);
    return leftOut.map((guess) => guess - intercept);
  });
  const spread = Math.sqrt(variance(finals)) || 1;
  const part = evenPart(range(rows.length), MAX_LINK_STUDENTS);
  const sampleOf = (...lines: number[][]): Sample => ({
    rows: part.map((student) => Float64Array.from(lines, (line) => line[student] / spread)),
    finals: part.map((student) => finals[student]),
    gradeCount,
  });
  const mixture = fitRegressions(sampleOf(first)).map(({ share, weights, thresholds }) => ({
    share,
    weights: [weights[0] / spread],
    thresholds: Array.from(thresholds),
  }));
  const logits = fitCurved(sampleOf(first, second)).map(([intercept, ...slopes]) => [
    intercept,
    ...slopes.map((slope) => slope / spread),
  ]);
  return { error, mixture, logits };
}
