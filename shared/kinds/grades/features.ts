import { clamp, mean } from "../../numerics/statistics.ts";
import type { CategoryNorm } from "./card.ts";
import type { Marks } from "./tables/gradebook.ts";

/**
 * A span is the highest mark less the lowest, which matters to a teacher who drops the worst one. A trend is the
 * latest mark less the mean, which matters to one who grades where a student has arrived.
 */
export const INPUTS = ["means", "counts", "trends", "spans"] as const;

/** A student as the models see them, with a value per category. */
export type Summary = Readonly<Record<(typeof INPUTS)[number], readonly number[]>>;

/** Standard scores of the student's means; NaN where they have no mark. */
export function standings(marks: Marks, norms: readonly Pick<CategoryNorm, "mean" | "spread">[]): number[] {
  return norms.map(
    (norm, category) => (mean(marks[category]) - norm.mean) / (norm.spread || Number.POSITIVE_INFINITY),
  );
}

/** The mean standing outside one category, or 0 without marks there. */
export function standingElsewhere(scores: readonly number[], category: number): number {
  return mean(scores.filter((score, other) => other !== category && !Number.isNaN(score))) || 0;
}

/**
 * An empty category takes the mean that the student's other categories suggest, and keeps its count of 0.
 * Counts stay within those seen in training, since one more quiz this year says nothing of a student.
 */
export function summarise(marks: Marks, norms: readonly CategoryNorm[]): Summary {
  const guess = ({ mean: centre, spread, slope }: CategoryNorm, category: number): number =>
    centre + spread * slope * standingElsewhere(standings(marks, norms), category);
  return {
    means: norms.map((norm, category) =>
      marks[category].length > 0 ? mean(marks[category]) : guess(norm, category),
    ),
    counts: norms.map((norm, category) => clamp(marks[category].length, norm.fewestMarks, norm.mostMarks)),
    spans: marks.map(spanOf),
    trends: marks.map((list) => (list.length === 0 ? 0 : list[list.length - 1] - mean(list))),
  };
}

function spanOf(marks: readonly number[]): number {
  return marks.length === 0
    ? 0
    : marks.reduce((a, b) => Math.max(a, b)) - marks.reduce((a, b) => Math.min(a, b));
}
