import { argmax, round } from "../../numerics/statistics.ts";
import { isMissing, parseNumber } from "../../tables/cells.ts";
import { nameKey } from "../../tables/names.ts";
import { LETTERS, parseLetter } from "./letters.ts";
import type { Grade } from "./schemas.ts";

export interface Scale {
  /** Worst first. All numbers, or all text. */
  readonly grades: readonly Grade[];
  /** Numeric grades are rounded to a multiple of this. */
  readonly step?: number;
}

/** Withdrawn, incomplete, auditing and the like: the student has no final grade. */
const NO_GRADE =
  /^(?:w[fp]?|i|inc|ip|au|ng|nr|ex|withdr[ae]wn?|incomplete|in progress|audit|excused|dropped)$/i;

/** A final grade as a number, a letter in its standard spelling, or a word. Undefined where there is none. */
export function parseGrade(text: string, listed: readonly Grade[] = []): Grade | undefined {
  const word = listed.find((grade) => typeof grade === "string" && nameKey(grade) === nameKey(text));
  if (word !== undefined) return word;
  if (isMissing(text) || NO_GRADE.test(text)) return undefined;
  return spellGrade(text);
}

export function spellGrade(text: string): Grade {
  return parseNumber(text.replace(/\s*(?:%|\/\s*\d+)$/, "")) ?? parseLetter(text) ?? text;
}

export function roundGrade(grade: Grade, step: number | undefined): Grade {
  if (typeof grade === "string" || step === undefined) return grade;
  return round(Math.round(round(grade / step, 9)) * step, 9);
}

/**
 * A grade's place on the scale, from 0. A number or letter that the scale lacks is placed among or beyond its
 * neighbours, perhaps at a fraction. Undefined for a grade of another sort.
 */
export function placeOf({ grades }: Scale, grade: Grade): number | undefined {
  const listed = grades.indexOf(grade);
  if (listed !== -1) return listed;
  const heightOf = (one: Grade): number => (typeof one === "number" ? one : LETTERS.indexOf(one));
  const isOrdered = (one: Grade): boolean => typeof one === "number" || LETTERS.includes(one);
  if (typeof grade !== typeof grades[0] || !isOrdered(grade) || !grades.every(isOrdered)) return undefined;
  const heights = grades.map(heightOf);
  const nearest = argmax(heights.map((height) => -Math.abs(height - heightOf(grade))));
  const stepSize = (heights[heights.length - 1] - heights[0]) / (heights.length - 1);
  return nearest + (heightOf(grade) - heights[nearest]) / stepSize;
}

/** On a scale this fine, hardly any prediction is exact, and the middle grade is a better guess than the likeliest. */
export function isFine({ grades }: Scale): boolean {
  return grades.length > 25;
}
