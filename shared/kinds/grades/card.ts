import type { Reading, ReadingSettings } from "../../tables/reading.ts";
import type { MidtermModel } from "./midterm/predict.ts";
import type { Scale } from "./scale.ts";

export type Commas = "auto" | "list" | "decimal";

/** A category as the gradebook wrote it, so that a later file is read the same way. */
export interface Category {
  readonly name: string;
  /** `highest` is the best plain number in a column, as written. */
  readonly columns: readonly { readonly title: string; readonly outOf?: number; readonly highest?: number }[];
  /** Marks become percentages when their full mark is known, and otherwise stay as written. */
  readonly unit: "points" | "percent";
  /** The full mark, where the whole category shares one. */
  readonly outOf?: number;
  readonly lowestMark: number;
  readonly highestMark: number;
}

/** How a gradebook was understood. */
export interface GradebookShape {
  readonly categories: readonly Category[];
  readonly commas: Commas;
  readonly zeroMeansNoMark: boolean;
  readonly missing?: ReadingSettings["missing"];
  readonly reading?: Reading;
}

/** What the training students had in one category. */
export interface CategoryNorm {
  /** The mean and standard deviation of their means. */
  readonly mean: number;
  readonly spread: number;
  /** The slope of their standing here on their mean standing in the other categories. */
  readonly slope: number;
  readonly fewestMarks: number;
  readonly mostMarks: number;
}

/**
 * The graph takes `means`, `counts`, `spans` and, if it uses the order of marks, `trends`, each students ×
 * categories, and gives `probabilities`, students × grades. `summarise` in features.ts makes the inputs.
 */
export interface GradesCard {
  readonly scale: Scale;
  readonly layout: GradebookShape;
  readonly norms: readonly CategoryNorm[];
  /** The setting, where it was given. */
  readonly passGrade?: string;
  /** For a class that has not had all its assignments. Absent in format 1, and for a very small class. */
  readonly midterm?: MidtermModel;
}
