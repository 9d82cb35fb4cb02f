import type { MethodSummary } from "../../../shared/kinds/mastery/study/results.ts";
import { paragraphs, textTable } from "./table.ts";

const HEADER = [
  "method",
  "classrooms",
  "PAR",
  "to limit",
  "standard error",
  "AAR",
  "RMSE",
  "ECE",
  "ECE per class",
];

const KEY = [
  "PAR and AAR are the shares of whole profiles and of single skills right, among new students.",
  "limit is Bayes' rule under the true model; subscore calls a skill mastered at over half of its items right.",
  "ECE is the expected calibration error, with the classrooms pooled or one by one.",
].join("\n");

export function studyText(summaries: readonly MethodSummary[]): string {
  const tables = [...new Set(summaries.map(({ design }) => design))].map((design) => {
    const rows = summaries
      .filter((summary) => summary.design === design)
      .sort((a, b) => a.gap - b.gap)
      .map(({ method, classrooms, par, gap, gapStandardError, aar, rmse, ece, classroomEce }) => [
        method,
        classrooms,
        ...[par, gap, gapStandardError, aar, rmse, ece, classroomEce].map((figure) => figure.toFixed(3)),
      ]);
    return `${design}\n${textTable(HEADER, rows)}`;
  });
  return paragraphs(...tables, KEY);
}
