import type { Responses } from "../../../contracts/responses.ts";
import { withSession } from "../../../network/session.ts";
import { type Diagnoses, type GraphUse, runDiagnoses } from "./diagnosis.ts";

/** Loads a graph for one class. */
export function diagnoseWith(
  graph: Uint8Array,
  responses: Responses,
  skillCount: number,
  use?: GraphUse,
): Promise<Diagnoses> {
  return withSession(graph, (session) => runDiagnoses(session, responses, skillCount, use));
}
