import { round } from "../../numerics/statistics.ts";
import type { Forecast } from "./predict.ts";
import { placeOf, type Scale } from "./scale.ts";
import type { Grade, GradedStudent } from "./schemas.ts";

export const ADVICE =
  "These predictions are advice to a teacher, not grades. They repeat how earlier students were graded, and know nothing but the marks.";

const MAX_LISTED = 20;

/** A forecast in the scale's own grades, beside the teacher's grade where there is one. */
export function gradedStudent(id: string, forecast: Forecast, scale: Scale, given?: Grade): GradedStudent {
  const grade = scale.grades[forecast.grade];
  const student: GradedStudent = {
    id,
    grade,
    confidence: round(forecast.confidence, 4),
    range: [scale.grades[forecast.low], scale.grades[forecast.high]],
    rangeConfidence: round(forecast.rangeConfidence, 4),
  };
  const place = given === undefined ? undefined : placeOf(scale, given);
  if (place === undefined) return student;
  const difference =
    typeof given === "number" && typeof grade === "number" ? given - grade : place - forecast.grade;
  const outsideRange = place < forecast.low || place > forecast.high;
  return { ...student, given, difference: round(difference, 2), outsideRange };
}

/** Among equal differences, the surer prediction comes first. */
export function largestDifferences(students: readonly GradedStudent[]): GradedStudent[] {
  const size = ({ difference = 0 }: GradedStudent): number => Math.abs(difference);
  return students
    .filter((student) => size(student) > 0)
    .sort((a, b) => size(b) - size(a) || b.confidence - a.confidence)
    .slice(0, MAX_LISTED);
}
