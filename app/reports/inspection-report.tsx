import type { Inspection } from "../../shared/pipeline/inspection.ts";
import { inspectionFile } from "./inspection-file.tsx";
import { plotDocument } from "./plot-document.ts";

export function inspectionReport(inspection: Inspection): string {
  return inspectionFile(inspection, plotDocument());
}
