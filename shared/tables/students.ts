import { InputError, quote } from "../contracts/errors.ts";
import { type Cells, cellAt, columnValues, ownCopy } from "./cells.ts";
import { groupColumns, loginColumns, namingColumns, personalNameColumns } from "./columns.ts";
import { isUnitMark } from "./marks.ts";
import type { Rows } from "./rows.ts";
import { columnsAs, isSetByUser, type Source } from "./source.ts";

/** Ways to name a student, best first. Each is one column, or a given and a family name. */
export type Ways = readonly (readonly number[])[];

/** Who a table's rows are about. */
export interface StudentColumns {
  readonly id: readonly number[];
  readonly name: readonly number[];
  readonly group: readonly number[];
  /** Empty when the id is missing. */
  idOf(cells: Cells, row: number): string;
}

export interface Naming {
  /** A row is named by the first of these that it fills. */
  readonly ids: Ways;
  /** Where the name and the group stand, if no title says so. */
  readonly name?: readonly number[];
  readonly group?: readonly number[];
  /** Columns that hold answers, whatever they are called. */
  readonly taken: readonly (number | undefined)[];
  /** A row that fills no id is named by its place, as in an anonymous quiz. */
  readonly mayBeAnonymous?: boolean;
  /** Tells an id from what a platform writes in its absence. */
  isId?(text: string, column: number): boolean;
}

/** The students of a quiz or a gradebook. An id that the user named is the only one. */
export function findStudents(source: Source, naming: Naming): StudentColumns {
  const { header, headerRow, sample, assigned } = source;
  // A given name comes before the family name, wherever the two columns stand.
  const orders = [...personalNameColumns(header), naming.name ?? []];
  const inOrder = (columns: readonly number[]): readonly number[] =>
    orders.find((order) => String(order.toSorted()) === String(columns.toSorted())) ?? columns;
  const given = inOrder(columnsAs(assigned, "id"));
  const isSet = isSetByUser(assigned, given[0]);
  const hasSetRole = (column: number): boolean => isSetByUser(assigned, column);
  const offered = naming.ids.filter((columns) => !columns.some(hasSetRole));
  const ways = isSet ? [given] : [given, ...offered].filter(({ length }) => length > 0);
  const idBy = (cells: Cells, columns: readonly number[]): string => {
    const id = idIn(cells, columns);
    return id === "" || naming.isId?.(id, columns[0]) === false ? "" : id;
  };
  const unfilled = naming.mayBeAnonymous && !isSet ? [] : (ways[0] ?? []);
  const id = ways.find((columns) => sample.some((cells) => idBy(cells, columns) !== "")) ?? unfilled;
  const taken = new Set(naming.taken);
  const titles = header.map((title, column) => (taken.has(column) || hasSetRole(column) ? "" : title));
  const either = (named: readonly number[], found: readonly number[] = []): readonly number[] =>
    named.length > 0 ? named : found;
  return {
    id,
    name: either(inOrder(columnsAs(assigned, "name")), personalNameColumns(titles, id)[0] ?? naming.name),
    group: either(columnsAs(assigned, "group"), naming.group ?? groupColumns(titles)),
    idOf(cells, row) {
      for (const columns of ways) {
        const found = idBy(cells, columns);
        if (found !== "") return found;
      }
      if (naming.mayBeAnonymous) return `row ${row}`;
      return ways.length === 0 && source.settings.matchByPosition ? String(row - headerRow) : "";
    },
  };
}

/** The ways to name the students of a plain table. A login or an address stands in for an id that is empty. */
export function plainIds(source: Source, isReserved: (title: string) => boolean): Ways {
  const given = columnsAs(source.assigned, "id");
  const isOther = (column: number): boolean =>
    isSetByUser(source.assigned, column) && !given.includes(column);
  const titles = source.header.map((title, column) => (isReserved(title) || isOther(column) ? "" : title));
  const inUse = given.length > 0 && (isSetByUser(source.assigned, given[0]) || isFilled(source, given));
  const best = inUse ? given : titledOrFirst(source, titles, isReserved(source.header[0]) || isOther(0));
  if (best) return [best, ...loginColumns(titles)];
  if (source.settings.matchByPosition) return [];
  throw noIds(source, ', name one with --column "<title>=id", or number the rows with --match-by-position');
}

/** The columns that name each student of a table that has no settings. */
export function studentColumns(rows: Rows, isReserved: (title: string) => boolean): number[] {
  const titles = rows.header.map((title) => (isReserved(title) ? "" : title));
  const columns = titledOrFirst(rows, titles, isReserved(rows.header[0]));
  if (columns) return columns;
  throw noIds(rows);
}

function isFilled({ sample }: Rows, [column]: readonly number[]): boolean {
  return sample.some((cells) => cellAt(cells, column) !== "");
}

function titledOrFirst(rows: Rows, titles: readonly string[], isFirstTaken: boolean): number[] | undefined {
  const titled = namingColumns(titles);
  const inUse = titled.find((columns) => isFilled(rows, columns)) ?? titled[0];
  if (inUse) return inUse;
  const [values, title] = [columnValues(rows.sample, 0), rows.header[0]];
  const isMostlyMarks = 2 * values.filter(isUnitMark).length > values.length;
  const holdsMarks = isMostlyMarks && title !== "" && (values.length > 3 || /\d/.test(title));
  return isFirstTaken || holdsMarks ? undefined : [0];
}

function noIds({ file, header, headerRow }: Rows, otherwise = ""): InputError {
  return new InputError(
    "missing-column",
    `no column names the students; the first is ${quote(header[0])}. Add a column called "id"${otherwise}.`,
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

/** Gathers students' names and groups, where the file has them. */
export function studentDetails({ name, group }: StudentColumns): {
  found: { names?: string[]; groups?: string[] };
  note(cells: Cells, id: string): void;
} {
  const found = {
    ...(name.length > 0 && { names: [] as string[] }),
    ...(group.length > 0 && { groups: [] as string[] }),
  };
  return {
    found,
    note(cells, id) {
      found.names?.push(idIn(cells, name) === id ? "" : ownCopy(idIn(cells, name)));
      found.groups?.push(ownCopy(idIn(cells, group)));
    },
  };
}
