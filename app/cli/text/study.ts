import type { MethodSummary } from "../../../shared/kinds/mastery/study/results.ts";
import { paragraphs, textTable } from "./table.ts";

const HEADER = [
  "method",
  "classrooms",
  "PAR",
  "to limit",
  "standard error",
  "AAR",
  "errors",
  "sure errors",
  "RMSE",
  "ECE",
  "ECE per class",
];

const KEY = [
  "PAR and AAR are the shares of whole profiles and of single skills right: among new students, or for a quiz in the class that sat it.",
  "errors is the share of skills on the wrong side of 0.5, and sure errors the share of calls at 0.95 or 0.05 that are.",
  "limit is Bayes' rule under the true model; subscore calls a skill mastered from 55% of its points.",
  "ECE is the expected calibration error, with the classrooms pooled or one by one.",
].join("\n");

export function studyText(summaries: readonly MethodSummary[]): string {
  const tables = [...new Set(summaries.map(({ design }) => design))].map((design) => {
    const rows = summaries
      .filter((summary) => summary.design === design)
      .sort((a, b) => b.par - a.par)
      .map(
        ({
          method,
          classrooms,
          par,
          gap,
          gapStandardError,
          aar,
          errors,
          sureErrors,
          rmse,
          ece,
          classroomEce,
        }) => [
          method,
          classrooms,
          ...[par, gap, gapStandardError, aar, errors, sureErrors, rmse, ece, classroomEce].map(
            (figure) => figure?.toFixed(3) ?? null,
          ),
        ],
      );
    return `${design}\n${textTable(HEADER, rows)}`;
  });
  return paragraphs(...tables, KEY);
}
