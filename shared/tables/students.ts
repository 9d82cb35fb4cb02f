import { InputError, quote } from "../contracts/errors.ts";
import { hashStep } from "../numerics/hash.ts";
import { type Cells, cellAt, columnValues } from "./cells.ts";
import { groupColumns, namingColumns, personalNameColumns } from "./columns.ts";
import { isUnitMark } from "./marks.ts";
import type { Rows } from "./rows.ts";

/** The columns that name each student of a plain table: one with a known title, or else the first. */
export function studentColumns(rows: Rows, isReserved: (title: string) => boolean): number[] {
  const { file, header, headerRow, sample } = rows;
  const titled = namingColumns(header.map((title) => (isReserved(title) ? "" : title)));
  const inUse = titled.find(([column]) => columnValues(sample, column).length > 0) ?? titled[0];
  if (inUse) return inUse;
  const values = columnValues(sample, 0);
  const isMostlyMarks = 2 * values.filter(isUnitMark).length > values.length;
  const holdsMarks = isMostlyMarks && header[0] !== "" && (values.length > 3 || /\d/.test(header[0]));
  if (!isReserved(header[0]) && !holdsMarks) return [0];
  throw new InputError(
    "missing-column",
    `no column names the students; the first is ${quote(header[0])}. Add a column called "id".`,
    { file, row: headerRow, column: "id" },
  );
}

export function idIn(cells: Cells, columns: readonly number[]): string {
  if (columns.length === 1) return cellAt(cells, columns[0]);
  return columns
    .map((column) => cellAt(cells, column))
    .join(" ")
    .trim();
}

/** Gathers students' names and groups, from whichever columns of a file hold them and are not items. */
export function studentDetails(
  header: readonly string[],
  { items }: { readonly items: readonly { readonly title: string }[] },
): { found: { names?: string[]; groups?: string[] }; note(cells: Cells, id: string): void } {
  const titles = new Set(items.map(({ title }) => title));
  const others = header.map((title) => (titles.has(title) ? "" : title));
  const [[name], group] = [personalNameColumns(others), groupColumns(others)];
  const found = {
    ...(name && { names: [] as string[] }),
    ...(group.length > 0 && { groups: [] as string[] }),
  };
  return {
    found,
    note(cells, id) {
      found.names?.push(idIn(cells, name) === id ? "" : idIn(cells, name));
      found.groups?.push(idIn(cells, group));
    },
  };
}

/** From this length V8 keeps a piece of text as a view, so an uncopied id would keep the whole file in memory. */
const SHORTEST_VIEW = 13;

/**
 * Numbers students in order of first appearance. It is an open-addressed table because filling a Map
 * with a million ids takes as long as reading their answers.
 */
export class Roster {
  size = 0;
  /** Allocated once, since growing it would leave twice its size behind as garbage. */
  private readonly list: string[];
  /** A student's number plus one in the low bits, and the top of the id's hash above it. */
  private readonly slots: Int32Array;

  constructor(capacity: number) {
    this.list = new Array(capacity);
    this.slots = new Int32Array(2 ** Math.ceil(Math.log2(1.5 * capacity + 2)));
  }

  /** The student's number, which is new if the id is. */
  enrol(id: string): number {
    let hash = 0;
    for (let at = 0; at < id.length; at++) hash = hashStep(hash, id.charCodeAt(at));
    const { slots, list } = this;
    const mask = slots.length - 1;
    let slot = (hash ^ (hash >>> 15)) & mask;
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
      const student = (slots[slot] & mask) - 1;
      if (((slots[slot] ^ hash) & ~mask) === 0 && list[student] === id) return student;
    }
    list[this.size++] = id.length < SHORTEST_VIEW ? id : Buffer.from(id).toString();
    slots[slot] = (hash & ~mask) | this.size;
    return this.size - 1;
  }

  /** Ends enrolment. */
  close(): string[] {
    this.list.length = this.size;
    return this.list;
  }
}
