import type { MethodSummary } from "../../../shared/kinds/mastery/study/results.ts";
import { paragraphs, textTable } from "./table.ts";

const FIGURES = {
  PAR: "par",
  "to limit": "gap",
  "standard error": "gapStandardError",
  "PMR(K)": "pmrK",
  AAR: "aar",
  errors: "errors",
  "sure errors": "sureErrors",
  RMSE: "rmse",
  ECE: "ece",
  "ECE per class": "classroomEce",
} as const;
const HEADER = ["method", "classrooms", ...Object.keys(FIGURES)];

const KEY = [
  "PAR and AAR are the shares of whole profiles and of single skills right: among new students, or for a quiz in the class that sat it.",
  "PMR(K) is the share of profiles with at most one skill wrong.",
  "errors is the share of skills on the wrong side of 0.5. sure errors is the same among probabilities beyond 0.95 or 0.05.",
  "limit is Bayes' rule under the true model; subscore calls a skill mastered from 55% of its points.",
  "ECE is the expected calibration error, with the classrooms pooled or one by one.",
].join("\n");

export function studyText(summaries: readonly MethodSummary[]): string {
  const tables = [...new Set(summaries.map(({ design }) => design))].map((design) => {
    const rows = summaries
      .filter((summary) => summary.design === design)
      .sort((a, b) => b.par - a.par)
      .map((summary) => [
        summary.method,
        summary.classrooms,
        ...Object.values(FIGURES).map((name) => summary[name]?.toFixed(3) ?? null),
      ]);
    return `${design}\n${textTable(HEADER, rows)}`;
  });
  return paragraphs(...tables, KEY);
}
