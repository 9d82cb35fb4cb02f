import { InputError, quote, quoteList } from "../../contracts/errors.ts";
import { parseGrade, placeOf, type Scale } from "./scale.ts";
import type { GradedStudent } from "./schemas.ts";

/** A student is listed from this chance of failing: a needless talk costs less than a missed one. */
const AT_RISK = 0.25;
/** On a scale this short, such as 1 to 5, only the worst grade fails. */
const SHORT_SCALE = 6;
const FULL_MARKS = [10, 15, 20, 30, 100];

/** The place on the scale of the worst grade that passes, which is never the worst of all. */
export function passPlace(scale: Scale, passGrade?: string): number {
  const { grades } = scale;
  if (passGrade !== undefined) {
    const grade = parseGrade(passGrade, grades);
    const place = Math.ceil((grade === undefined ? undefined : placeOf(scale, grade)) ?? 0);
    if (place >= 1 && place < grades.length) return place;
    const problem = `The pass grade is ${quote(passGrade)}. Give the worst grade that passes, one of ${quoteList(grades.slice(1).map(String), 8)}, or list worse grades in the scale setting.`;
    throw new InputError("bad-setting", problem);
  }
  const best = grades[grades.length - 1];
  if (typeof best === "string" || best <= SHORT_SCALE || best < Number(grades[0])) return 1;
  const half = (FULL_MARKS.find((full) => full >= best) ?? best) / 2;
  return Math.max(
    1,
    grades.findIndex((grade) => Number(grade) >= half),
  );
}

/** The likeliest to fail first. A student without any mark has no probability of failing, and comes before them all. */
export function atRisk(students: readonly GradedStudent[]): GradedStudent[] {
  const risk = ({ failing = 2 }: GradedStudent): number => failing;
  return students.filter((student) => risk(student) >= AT_RISK).sort((a, b) => risk(b) - risk(a));
}
