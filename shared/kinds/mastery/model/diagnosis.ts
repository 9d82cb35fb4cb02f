import type * as z from "zod";
import type { Session } from "../../../contracts/model.ts";
import {
  fillGrid,
  markOf,
  type Response,
  type Responses,
  SKIPPED,
  WRONG,
} from "../../../contracts/responses.ts";
import type { studentDiagnosisSchema } from "../schemas.ts";

/** A model's outputs for a class. */
export interface Diagnoses {
  /** Students × skills: the probability of mastery. */
  readonly mastery: Float32Array;
  /** Students × skills: the most likely whole profile, as 0 and 1. */
  readonly profile: Uint8Array;
  readonly confidence: Float32Array;
  /** Per student, from a model of the answers. */
  readonly logLikelihood?: Float32Array;
  /** Students × skills and students × items: the expected shares of the points, from a graph that gives them. */
  readonly expected?: Float32Array;
  readonly chances?: Float32Array;
}

/** One student in a reply. Lists follow the Q-matrix's order of skills. */
export type StudentDiagnosis = z.infer<typeof studentDiagnosisSchema>;

export type Call = StudentDiagnosis["status"][number];

/** A skill is called either way only when the call is at least this likely to be right. */
export const SURE_ENOUGH = 0.7;

export const CALLS: readonly Call[] = ["no evidence", "not yet", "uncertain", "mastered"];

/** A position in CALLS. It adds rather than branches, since the processor could not predict a cohort's calls. */
export function callLevel(mastery: number, evidence: number): number {
  return evidence === 0 ? 0 : 2 + Number(mastery >= SURE_ENOUGH) - Number(1 - mastery >= SURE_ENOUGH);
}

export function callOf(mastery: number, evidence: number): Call {
  return CALLS[callLevel(mastery, evidence)];
}

/** Few enough that a graph's values over all profiles and items stay small, and mostly in cache. */
const STUDENTS_PER_RUN = 1024;
const ANSWERS_PER_RUN = 2 ** 20;

const SKIP_INPUT = -2;

/** For a graph that reads credit: 1 for full marks, the share for part of them, −1 for none and −2 for a skip. */
export function graphInput({ credit }: Response): number {
  return credit === SKIPPED ? SKIP_INPUT : credit || WRONG;
}

export interface GraphUse {
  readonly readsCredit?: boolean;
  /** The outputs to keep beside the calls, where the graph has them. They take room in a large cohort. */
  readonly keep?: readonly ("expected" | "chances")[];
  /** A reply has no use for it, and each output adds to the time of a small request. */
  readonly skipsLikelihood?: boolean;
}

/** Runs an exported graph over a class. */
export async function runDiagnoses(
  session: Session,
  responses: Responses,
  skillCount: number,
  { readsCredit, keep = [], skipsLikelihood }: GraphUse = {},
): Promise<Diagnoses> {
  const cells = responses.studentCount * skillCount;
  const always = {
    mastery: new Float32Array(cells),
    profile: new Uint8Array(cells),
    confidence: new Float32Array(responses.studentCount),
  };
  return runGraph(
    session,
    responses,
    readsCredit,
    always,
    skipsLikelihood ? keep : ["logLikelihood", ...keep],
  );
}

/** Fills each of `outputs` with the graph's output of that name, and adds those of `optional` that it has. */
export async function runGraph<Outputs extends Record<string, Float32Array | Uint8Array>>(
  session: Session,
  responses: Responses,
  readsCredit: boolean | undefined,
  outputs: Outputs,
  optional: readonly string[] = [],
): Promise<Outputs> {
  const { studentCount, itemCount } = responses;
  const inputs = new Float32Array(responses.distinct.map(readsCredit ? graphInput : markOf));
  const kept: Record<string, Float32Array | Uint8Array> = { ...outputs };
  const names = [...Object.keys(outputs), ...optional];
  const studentsPerRun = Math.min(STUDENTS_PER_RUN, Math.ceil(ANSWERS_PER_RUN / itemCount));
  const buffer = new Float32Array(Math.min(studentCount, studentsPerRun) * itemCount);
  for (let first = 0; first < studentCount; first += studentsPerRun) {
    const count = Math.min(studentsPerRun, studentCount - first);
    const data = fillGrid(buffer.subarray(0, count * itemCount), responses, inputs, first);
    const found = await session.run({ answers: { data, shape: [count, itemCount] } }, names);
    for (const name of names.filter((each) => found[each] || each in outputs)) {
      const width = found[name].data.length / count;
      kept[name] ??= new Float32Array(studentCount * width);
      kept[name].set(found[name].data, first * width);
    }
  }
  return kept as Outputs;
}
