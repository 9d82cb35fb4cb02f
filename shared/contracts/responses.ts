import type { SheetColumn } from "./files.ts";

/** A credit is the share of an item's points that was earned, or one of these. */
export const SKIPPED = -1;
export const NOT_GIVEN = -2;

export interface Response {
  readonly credit: number;
  /** What the student chose or typed, where the file says. */
  readonly option?: string;
}

/**
 * A class's responses, stored by those given, since banks and logs are nearly all gaps. Each is a code for
 * one of the distinct responses, and neighbours who had the same items share one list of them.
 */
export interface Responses {
  readonly studentCount: number;
  readonly itemCount: number;
  /** Per student, where their `codes` begin, and at last where they end. */
  readonly starts: Int32Array;
  readonly codes: Uint8Array | Uint32Array;
  /** Per student, where their `items` begin. */
  readonly itemStarts: Int32Array;
  readonly items: Uint16Array;
  readonly distinct: readonly Response[];
}

/** Visits the responses of the students from `first` up to `end`. */
export function forEachResponse(
  { starts, codes, itemStarts, items, distinct, studentCount }: Responses,
  visit: (student: number, item: number, response: Response) => void,
  first = 0,
  end = studentCount,
): void {
  for (let student = first; student < end; student++) {
    for (let at = starts[student], place = itemStarts[student]; at < starts[student + 1]; at++) {
      visit(student, items[place++], distinct[codes[at]]);
    }
  }
}

/** Whether `codes` is simply students × items, because everyone has every item, in order. */
export function isFullGrid({ codes, items, studentCount, itemCount }: Responses): boolean {
  return codes.length === studentCount * itemCount && items.every((item, at) => item === at);
}

/** Fills students × items from the student `first` on, with one value per distinct response and 0 for none. */
export function fillGrid<Grid extends Int8Array | Float32Array>(
  grid: Grid,
  responses: Responses,
  values: ArrayLike<number>,
  first = 0,
): Grid {
  const { starts, codes, itemStarts, items, itemCount } = responses;
  if (isFullGrid(responses)) {
    const own = codes.subarray(starts[first]);
    for (let at = 0; at < grid.length; at++) grid[at] = values[own[at]];
    return grid;
  }
  grid.fill(UNANSWERED);
  for (let row = 0, student = first; row < grid.length; row += itemCount, student++) {
    for (let at = starts[student], place = itemStarts[student], end = starts[student + 1]; at < end; at++) {
      grid[row + items[place++]] = values[codes[at]];
    }
  }
  return grid;
}

/** For a method that knows only right and wrong: more than half of the points is right, and a skip is nothing. */
export function markOf({ credit }: Response): number {
  return credit < 0 ? UNANSWERED : credit > 0.5 ? RIGHT : WRONG;
}

export function hasPartialCredit({ distinct }: Responses): boolean {
  return distinct.some(({ credit }) => credit % 1 !== 0);
}

/** Students × items: RIGHT, WRONG or UNANSWERED. */
export function rightOrWrong(responses: Responses): Int8Array {
  const grid = new Int8Array(responses.studentCount * responses.itemCount);
  return fillGrid(grid, responses, Int8Array.from(responses.distinct, markOf));
}

/** What an array offers that a cohort's packed ids do too. */
export interface Ids extends Iterable<string> {
  readonly length: number;
  at(row: number): string | undefined;
}

/** Who is in a file, in its order. Names and groups are there where the file has them, and may be empty. */
export interface Students {
  readonly ids: Ids;
  readonly names?: readonly string[];
  readonly groups?: readonly string[];
  /** Where several files make one class: each student's batch, or nothing for the dataset's own. */
  readonly batches?: readonly string[];
}

export function studentRecord(
  { ids, names, groups, batches }: Students,
  row: number,
): { id: string; name?: string; group?: string; batch?: string } {
  return {
    id: ids.at(row) as string,
    ...(names?.[row] && { name: names[row] }),
    ...(groups?.[row] && { group: groups[row] }),
    ...(batches?.[row] && { batch: batches[row] }),
  };
}

export function idColumn({ ids }: Students): SheetColumn {
  return { name: "id", cell: (row) => ids.at(row) ?? null };
}

/** `name`, `group` and `batch`, where any student has one. They go last, so that other columns keep their places. */
export function detailColumns({ names, groups, batches }: Students): SheetColumn[] {
  return Object.entries({ name: names, group: groups, batch: batches }).flatMap(([name, values]) =>
    values?.some(Boolean) ? { name, cell: (row: number) => values[row] || null } : [],
  );
}

/**
 * Answers and labels are stored as signed bytes, so that "no evidence" is zero and the same numbers
 * can be fed to a model.
 */
export const RIGHT = 1;
export const WRONG = -1;
export const UNANSWERED = 0;

export const MASTERED = 1;
export const NOT_MASTERED = -1;
export const NOT_JUDGED = 0;
