import type { GradesChecks } from "../../../shared/kinds/grades/checks.ts";
import { percent } from "../../views/words.ts";
import { differencesText } from "./grades.ts";
import { paragraphs, textTable } from "./table.ts";

export function gradesChecksText(checks: GradesChecks): string {
  const categories = checks.categories.map((category) => [
    category.name,
    category.columns.length,
    `${category.mean.toFixed(1)}${category.unit === "percent" ? "%" : ""}`,
    category.marksPerStudent.toFixed(1),
    category.studentsWithoutMarks,
    category.correlation.toFixed(2),
  ]);
  return paragraphs(
    `Each student predicted from the others (${checks.method}): ${percent(checks.exact)} exact, ` +
      `${percent(checks.withinOneStep)} within one step, ${percent(checks.withinRange)} in the likely range. ` +
      `Mean error ${checks.meanError.toFixed(2)}.`,
    textTable(
      ["Category", "Columns", "Mean", "Marks each", "Without marks", "Correlation with final"],
      categories,
    ),
    differencesText(checks.largestDifferences),
    checks.advice,
  );
}
