import * as z from "zod";
import type { Batch, Notice, Sheet, SourceFile } from "./files.ts";
import type { OpenModel } from "./model.ts";
import type { Step, StepRequest } from "./steps.ts";

/** A table file, or a parsed JSON body that the kind has yet to check. */
export type Query = ({ readonly file: SourceFile } | { readonly json: unknown }) & {
  /** The teacher's judgements of these same students, to be weighed with their answers. */
  readonly labels?: SourceFile;
  /** For a mastery release's own students: the batches that it learned from too. */
  readonly batches?: readonly Batch[];
  /** For a course's own students: all its files, by table name. */
  readonly tables?: Readonly<Record<string, SourceFile>>;
  /** More are refused before any is scored. For a caller who is waiting, and shares the machine. */
  readonly maxStudents?: number;
  /** The caller will not ask for the JSON, so a kind need not keep what only that shows. */
  readonly sheetOnly?: boolean;
  /** The call's own options, from the command line or the query string. The kind checks those it knows. */
  readonly options?: Readonly<Record<string, unknown>>;
};

export interface Reply<Json extends object = object> {
  /** The kind's part of the JSON reply. The pipeline adds dataset, release, method and notices. */
  json(): Json;
  readonly sheet: Sheet;
  readonly notices: readonly Notice[];
}

/** How one kind of dataset answers. Nothing reachable from here may import training code. */
export interface Replier<Card = unknown> {
  /** Answers a whole table: `diagnose`, `grade`, `bloom`, or a batch in the bucket. */
  reply(model: OpenModel<Card>, query: Query): Promise<Reply>;
  /** One step of an adaptive test. */
  next?(model: OpenModel<Card>, request: StepRequest): Promise<Step>;
}

export const studentRecordSchema = z.object({
  id: z.string(),
  name: z.string().optional().describe("where known"),
  group: z.string().optional().describe("the student's class or section, where known"),
  batch: z.string().optional().describe("in results, the batch that the student came in"),
});
