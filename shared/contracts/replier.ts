import type { Notice, Sheet, SourceFile } from "./files.ts";
import type { OpenModel } from "./model.ts";

/** A table file, or a parsed JSON body that the kind has yet to check. */
export type Query = ({ readonly file: SourceFile } | { readonly json: unknown }) & {
  /** The call's own options, from the command line or the query string. The kind checks those it knows. */
  readonly options?: Readonly<Record<string, unknown>>;
};

export interface Reply<Json extends object = object> {
  /** The kind's part of the JSON reply. The pipeline adds dataset, release, method and notices. */
  json(): Json;
  readonly sheet: Sheet;
  readonly notices: readonly Notice[];
}

export interface GivenAnswer {
  readonly item: string;
  /** 1 right, 0 wrong, null skipped. Absent when `response` is given. */
  readonly score?: number | null;
  /** What the student chose or typed, to be scored here against the item's key. */
  readonly response?: string;
  readonly seconds?: number | null;
}

export interface StepRequest {
  readonly answers: readonly GivenAnswer[];
  /** Tells test takers apart, so that exposure control gives them different items repeatably. */
  readonly seed?: number;
}

export type Step<Result = unknown> =
  | {
      readonly done: false;
      readonly item: string;
      readonly text?: string;
      /** Whether the item has a key, so that a `response` can be scored. The key itself never leaves. */
      readonly keyed: boolean;
    }
  | { readonly done: true; readonly reason: string; readonly result: Result };

/** How one kind of dataset answers. Nothing reachable from here may import training code. */
export interface Replier<Card = unknown> {
  /** Answers a whole table: `diagnose`, `grade`, `bloom`, or a batch in the bucket. */
  reply(model: OpenModel<Card>, query: Query): Promise<Reply>;
  /** One step of an adaptive test. */
  next?(model: OpenModel<Card>, request: StepRequest): Promise<Step>;
}
