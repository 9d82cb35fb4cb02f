import type { Inspection } from "../../shared/pipeline/inspection.ts";
import type { Entrant } from "../../shared/pipeline/taking/schemas.ts";
import { datasetPath, fetchJson } from "./api.ts";
import { KIND_WORDS } from "./kind-words.ts";

/** The live release's own students, if it has any. */
export async function fetchStudents({ dataset, release }: Inspection): Promise<Entrant[]> {
  if (!release || !KIND_WORDS[release.kind].hasOwnResults) return [];
  return (await fetchJson<{ students: Entrant[] }>(datasetPath(dataset, "results"))).students;
}
