import { openSession } from "../../../network/session.ts";
import { type Diagnoses, runDiagnoses } from "./diagnosis.ts";

type Run = Parameters<typeof runDiagnoses> extends [unknown, ...infer Rest] ? Rest : never;

/** Loads a graph for one class. */
export async function diagnoseWith(graph: Uint8Array, ...run: Run): Promise<Diagnoses> {
  const session = await openSession(graph);
  try {
    return await runDiagnoses(session, ...run);
  } finally {
    await session.close();
  }
}
