import type { Notice } from "../../contracts/files.ts";
import { type Cells, parseNumber } from "../cells.ts";

/** An item as the Q-matrix or the model knows it. */
export interface KnownItem {
  readonly name: string;
  readonly text?: string;
  readonly key?: string;
  /** Full marks, for a file that does not state them. */
  readonly points?: number;
  /** A release was trained on marks out of `points`, so later marks are too, however low they all are. */
  readonly marksArePoints?: boolean;
}

/** An item as the file shows it. */
export interface FileItem {
  readonly name: string;
  /** The title of its column, for messages. */
  readonly title: string;
  /** Where it is named, if not in the header. */
  readonly row?: number;
  /** Other names that it goes by, such as its number. */
  readonly aliases?: readonly string[];
  readonly text?: string;
}

/** Takes a student's credit on one of the layout's items, and what they chose or typed. */
export type Recorder = (item: number, credit: number, option?: string) => void;

/** An attempt that was never handed in. Any other replaces it. */
export const UNFINISHED = Number.NEGATIVE_INFINITY;

export interface Scoring {
  /** Full marks per item, where they are known. */
  readonly points: readonly (number | undefined)[];
  /** Per item, a key that the file itself gives. */
  readonly keys?: readonly (string | undefined)[];
  readonly notices?: readonly Notice[];
  score(cells: Cells, row: number, record: Recorder): void;
}

/** Where one kind of responses file keeps its students, items and marks. */
export interface Layout {
  readonly items: readonly FileItem[];
  /** For messages. */
  readonly idColumn: number;
  /** Where a row holds one answer: how many students there are, and the row's item. */
  readonly studentCount?: number;
  itemOf?(cells: Cells): number;
  readonly notices?: readonly Notice[];
  /** Empty when the id is missing, and undefined for a row that is no student's. */
  idOf(cells: Cells, row: number): string | undefined;
  /** Where a student may try again: higher for a later attempt, or NaN to go by the order of rows. */
  attemptOf?(cells: Cells, row: number): number;
  /** `known` has an entry for each of `items`, undefined when the file is read on its own. */
  scoring(known: readonly (KnownItem | undefined)[]): Scoring;
}

export function creditOf(earned: number, points: number): number {
  return Math.max(0, Math.min(1, earned / points));
}

const YEAR_FIRST = /^\d{4}[-/]\d\d?[-/]\d\d?\b/;
const ENGLISH_MONTH =
  /\b(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|april|may|june|july|aug(?:ust)?|sep(?:tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|apr|jun|jul)\b/i;

/** An attempt's number or time. NaN for a date like 3/4/25, whose month is unclear: the rows' order decides then. */
export function attemptOrder(text: string): number {
  const isClearDate = YEAR_FIRST.test(text) || ENGLISH_MONTH.test(text);
  return isClearDate ? Date.parse(text) : (parseNumber(text) ?? Number.NaN);
}
