import type { Grade, GradedStudent } from "./schemas.ts";

export interface GradeCount {
  readonly grade: Grade;
  readonly given: number;
  readonly predicted: number;
}

export interface CategorySummary {
  readonly name: string;
  /** The gradebook's columns that were joined into it. */
  readonly columns: readonly string[];
  readonly unit: "points" | "percent";
  readonly mean: number;
  readonly marksPerStudent: number;
  readonly studentsWithoutMarks: number;
  /** Of a student's mean in this category with the final grade. */
  readonly correlation: number;
}

/** How the gradebook's own students are predicted, each by a model that was fitted without them. */
export interface GradesChecks {
  readonly advice: string;
  /** The method behind these predictions. The regressions stand in for the paper's slow network. */
  readonly method: string;
  readonly students: number;
  /** Shares of students. A step is the distance between neighbours on the scale. */
  readonly exact: number;
  readonly withinOneStep: number;
  readonly withinRange: number;
  /** In points, or in steps of a letter scale. */
  readonly meanError: number;
  /** The whole scale, worst first. */
  readonly grades: readonly GradeCount[];
  readonly categories: readonly CategorySummary[];
  /** Up to 20 students whose given grade differs most from the predicted one, largest first. */
  readonly largestDifferences: readonly GradedStudent[];
}
