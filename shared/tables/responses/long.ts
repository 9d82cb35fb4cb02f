import { SKIPPED } from "../../contracts/responses.ts";
import { type Cells, cellAt, columnValues, parseNumber } from "../cells.ts";
import { ATTEMPT_TITLES, findIdColumn, ITEM_TITLES, isDescriptive, namingColumns } from "../columns.ts";
import { MAX_ITEMS, MAX_LONG_ROWS, MAX_ROWS, tooLarge } from "../limits.ts";
import { isUnitMark } from "../marks.ts";
import { nameKey } from "../names.ts";
import type { Rows } from "../rows.ts";
import { idIn, Roster, studentColumns } from "../students.ts";
import { errorAt, findColumn, missingId, noRows, requireDistinctTitles, requireFewRows } from "../table.ts";
import { cellScorer } from "./cell-scoring.ts";
import { attemptOrder, type FileItem, type KnownItem, type Layout, type Scoring } from "./layout.ts";
import { cellRules } from "./plain-scoring.ts";

const VERDICT_TITLES = ["correct", "is correct"];
const MARK_TITLES = [...VERDICT_TITLES, "score", "mark", "earned", "points", "result", "punkte", "grade"];
const RESPONSE_TITLES = ["response", "resp", "answer", "choice", "value"];
const FULL_MARKS_TITLES = ["max", "max score", "max points", "points possible", "possible", "out of"];
const SAMPLED_PER_ITEM = 200;

interface LongColumns {
  readonly id: readonly number[];
  readonly item: number;
  readonly mark: number;
  readonly fullMarks?: number;
  /** What the student gave, which may be the `mark` column itself. */
  readonly response?: number;
}

interface ScannedItem extends FileItem {
  readonly sample: string[];
  points?: number;
  isAboveOne: boolean;
}

/** A row for each answer: student, item and score, in any order. */
export function longLayout(rows: Rows, known: readonly KnownItem[]): Layout | undefined {
  const columns = longColumns(rows, known);
  if (!columns) return undefined;
  const { id, mark, response } = columns;
  const { items, bySpelling, studentCount } = scanRows(rows, columns);
  const itemOf = (cells: Cells): number => bySpelling.get(cells[columns.item]) ?? 0;
  const attempt = findColumn(rows, ...ATTEMPT_TITLES);
  const isScored = findColumn(rows, ...MARK_TITLES) === mark;
  return {
    items,
    idColumn: id[0],
    studentCount,
    itemOf,
    idOf: (cells) => idIn(cells, id),
    attemptOf: attempt === undefined ? undefined : (cells) => attemptOrder(cellAt(cells, attempt)),
    scoring: (matched) => {
      const known = isScored ? matched.map((entry) => entry && { ...entry, key: undefined }) : matched;
      const { rules, notices } = cellRules(rows.file, items, known, (some) =>
        some.some((at) => items[at].isAboveOne),
      );
      const scorers = rules.map(cellScorer);
      const score: Scoring["score"] = (cells, row, record) => {
        const item = itemOf(cells);
        const credit = scorers[item](cellAt(cells, mark));
        if (typeof credit === "string") throw errorAt(rows, row, mark, "bad-value", credit);
        const option = response === undefined ? undefined : cellAt(cells, response);
        const isMark = response === mark && rules[item].key === undefined;
        record(item, credit === 0 && option === "" ? SKIPPED : credit, isMark ? undefined : option);
      };
      return { points: rules.map(({ points }) => points), notices, score };
    },
  };
}

function longColumns(rows: Rows, known: readonly KnownItem[]): LongColumns | undefined {
  const { header, sample } = rows;
  const isUntitled = hasLongShape(rows);
  const item = findColumn(rows, ...ITEM_TITLES) ?? (isUntitled ? 1 : undefined);
  const mark = findColumn(rows, ...MARK_TITLES, ...RESPONSE_TITLES) ?? (isUntitled ? 2 : undefined);
  if (item === undefined || mark === undefined || header.length < 3) return undefined;
  if (isItemItself(rows, item, known)) return undefined;
  requireDistinctTitles(rows);
  requireFewRows(rows, MAX_LONG_ROWS);
  // Beside a column for the student, an "id" that never recurs numbers the answers.
  const bareId = findColumn(rows, "id") ?? -1;
  const numbersRows =
    namingColumns(header).length > 1 &&
    distinctCount(sample, [bareId]) === sample.length &&
    distinctCount(sample, namingColumns(header)[1]) < sample.length &&
    distinctCount(sample, [item]) > 1;
  const reserved = [item, mark, ...(numbersRows ? [bareId] : [])].map((column) => header[column]);
  const fullMarks = findColumn(rows, ...FULL_MARKS_TITLES, "points");
  const response = findColumn(rows, ...RESPONSE_TITLES);
  return {
    id: studentColumns(rows, (title) => reserved.includes(title)),
    item,
    mark,
    fullMarks: fullMarks === mark || findColumn(rows, ...VERDICT_TITLES) === mark ? undefined : fullMarks,
    response: response !== undefined && columnValues(sample, response).length > 0 ? response : undefined,
  };
}

/** A wide table may have items called "task" and "score". The first then holds marks, not items' names. */
function isItemItself({ header, sample }: Rows, column: number, known: readonly KnownItem[]): boolean {
  const values = columnValues(sample, column);
  const isKnown = (text: string): boolean => known.some(({ name }) => nameKey(name) === nameKey(text));
  if (known.length > 0) return isKnown(header[column]) && values.every(isUnitMark);
  return values.includes("0") && values.every(isUnitMark) && distinctCount(sample, [0]) === sample.length;
}

function distinctCount(rows: readonly Cells[], columns: readonly number[]): number {
  return new Set(rows.map((cells) => idIn(cells, columns))).size;
}

/** Under titles that are not known: three columns, in which students recur and each pair is new. */
function hasLongShape({ header, sample }: Rows): boolean {
  if (header.length !== 3 || findIdColumn(header) !== 0 || isDescriptive(header[1])) return false;
  const studentsRecur = 2 * distinctCount(sample, [0]) <= sample.length;
  return (
    studentsRecur &&
    distinctCount(sample, [0, 1]) === sample.length &&
    !columnValues(sample, 1).every(isUnitMark)
  );
}

/** A first pass, since the items and the number of students only show in the rows. */
function scanRows(
  rows: Rows,
  columns: LongColumns,
): { items: ScannedItem[]; bySpelling: Map<string, number>; studentCount: number } {
  const items: ScannedItem[] = [];
  const [byKey, bySpelling] = [new Map<string, number>(), new Map<string, number>()];
  const roster = new Roster(Math.min(rows.maxRows, MAX_ROWS + 1));
  const addSpelling = (cells: Cells, row: number): number => {
    const name = cellAt(cells, columns.item);
    if (name === "") throw missingId(rows, row, columns.item);
    const title = rows.header[columns.item];
    const at =
      byKey.get(nameKey(name)) ?? items.push({ name, title, row, sample: [], isAboveOne: false }) - 1;
    if (at === MAX_ITEMS) throw tooLarge("items", MAX_ITEMS, { file: rows.file, row });
    byKey.set(nameKey(name), at);
    bySpelling.set(cells[columns.item], at);
    return at;
  };
  rows.forEach((cells, row) => {
    if (roster.enrol(idIn(cells, columns.id)) === MAX_ROWS)
      throw tooLarge("students", MAX_ROWS, { file: rows.file });
    const item = items[bySpelling.get(cells[columns.item]) ?? addSpelling(cells, row)];
    const mark = cellAt(cells, columns.mark);
    if (mark !== "" && item.sample.length < SAMPLED_PER_ITEM) item.sample.push(mark);
    item.isAboveOne ||= mark !== "0" && mark !== "1" && (parseNumber(mark) ?? 0) > 1;
    if (columns.fullMarks !== undefined) notePoints(rows, row, columns.fullMarks, cells, item);
  });
  if (items.length === 0) throw noRows(rows);
  return { items, bySpelling, studentCount: roster.size };
}

function notePoints(rows: Rows, row: number, column: number, cells: Cells, item: ScannedItem): void {
  const points = parseNumber(cellAt(cells, column)) || undefined;
  item.points ??= points;
  if (points === undefined || points === item.points) return;
  const problem = `the item is worth ${points} here and ${item.points} in an earlier row. Give it the same full marks throughout.`;
  throw errorAt(rows, row, column, "bad-value", problem);
}
