import { quote, quoteList } from "../../../contracts/errors.ts";
import { cellError } from "../../../tables/table.ts";
import { parseGrade, placeOf, roundGrade, type Scale } from "../scale.ts";
import type { Grade } from "../schemas.ts";
import type { Roster } from "./roster.ts";

/** The teacher's grade in each row, on a known scale. With `listedOnly`, a grade between two of its own is refused. */
export function readFinals(
  { table, finalColumn }: Roster,
  scale: Scale,
  listedOnly = false,
): (Grade | undefined)[] {
  if (finalColumn === undefined) return table.rows.map(() => undefined);
  return table.rows.map((row, index) => {
    const written = parseGrade(row[finalColumn], scale.grades);
    if (written === undefined) return undefined;
    const grade = roundGrade(written, scale.step);
    if (listedOnly ? scale.grades.includes(grade) : placeOf(scale, grade) !== undefined) return grade;
    const problem = `${quote(row[finalColumn])} is not on the scale ${quoteList(scale.grades.map(String), 8)}. Correct it, or leave the cell empty.`;
    throw cellError(table, index, finalColumn, "bad-grade", problem);
  });
}
