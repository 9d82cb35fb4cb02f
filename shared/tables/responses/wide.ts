import { quote } from "../../contracts/errors.ts";
import { SKIPPED } from "../../contracts/responses.ts";
import { type Cells, cellAt, columnValues, filledCells, parseNumber } from "../cells.ts";
import { ATTEMPT_TITLES, findIdColumn, ITEM_TITLES, POINTS_ROW, splitPoints } from "../columns.ts";
import { nameKey } from "../names.ts";
import type { Rows } from "../rows.ts";
import { idIn, studentColumns } from "../students.ts";
import { errorAt, findColumn, requireDistinctTitles, shortRow } from "../table.ts";
import { type CellRule, cellScorer } from "./cell-scoring.ts";
import { itemColumns } from "./item-columns.ts";
import { attemptOrder, type KnownItem, type Layout, type Scoring } from "./layout.ts";
import { cellRules } from "./plain-scoring.ts";

const KEY_ROW = /^(?:(?:answer )?key|(?:correct|right) answers?)$/i;

/** A row for each student and a column for each item. A row may give the key, and one the full marks. */
export function wideLayout(rows: Rows, known: readonly KnownItem[]): Layout {
  requireDistinctTitles(rows);
  requireStudentsDown(rows, known);
  const knownNames = new Set(known.map(({ name }) => nameKey(name)));
  const idColumns = studentColumns(rows, (title) => knownNames.has(nameKey(title)));
  const { keyRow, pointsRow, isGuide } = guideRows(rows, idColumns);
  const students = rows.sample.filter((cells) => !isGuide(cells));
  const { columns, notices } = itemColumns({ ...rows, sample: students }, idColumns, known, keyRow);
  const titles = columns.map((column) => rows.header[column]);
  if (keyRow) {
    const message = `${rows.file}: the row ${quote(filledCells(keyRow)[0])} was taken as the key, not as a student.`;
    notices.push({ code: "key-row", message });
  }
  const attemptColumn = findColumn(rows, ...ATTEMPT_TITLES, "timestamp");

  return {
    items: titles.map((title) => ({ name: splitPoints(title).name, title })),
    idColumn: idColumns[0],
    notices,
    idOf: (cells) => {
      const id = idIn(cells, idColumns);
      const isRemark = id === "" && columns.every((column) => cellAt(cells, column) === "");
      return isRemark || isGuide(cells) ? undefined : id;
    },
    attemptOf:
      attemptColumn === undefined || columns.includes(attemptColumn)
        ? undefined
        : (cells) => attemptOrder(cellAt(cells, attemptColumn)),
    scoring: (matched) => {
      const evidence = columns.map((column, item) => ({
        sample: columnValues(students, column),
        key: cellAt(keyRow ?? [], column) || undefined,
        points:
          splitPoints(titles[item]).points ?? (parseNumber(cellAt(pointsRow ?? [], column)) || undefined),
      }));
      const { rules, notices } = cellRules(rows.file, evidence, matched, (items) =>
        holdsMarkAboveOne(
          rows,
          items.map((item) => columns[item]),
        ),
      );
      return {
        points: rules.map(({ points }) => points),
        keys: evidence.map(({ key }) => key),
        notices,
        score: rowScorer(rows, columns, rules),
      };
    },
  };
}

/** The rows that give the key and the full marks instead of a student's answers. */
function guideRows(
  rows: Rows,
  idColumns: readonly number[],
): { keyRow?: Cells; pointsRow?: Cells; isGuide(cells: Cells): boolean } {
  const labelOf = (cells: Cells): string => idIn(cells, idColumns) || cellAt(cells, 0);
  // A key stands above or below the students. One of ones and zeros among them is a student called Key.
  const isAmongStudents = (cells: Cells, at: number): boolean =>
    at > 0 &&
    at < rows.sample.length - 1 &&
    ![at - 1, at + 1].some((near) => POINTS_ROW.test(labelOf(rows.sample[near]))) &&
    filledCells(cells).every((text) => text === labelOf(cells) || text === "0" || text === "1");
  const keyRow = rows.sample.find((cells, at) => KEY_ROW.test(labelOf(cells)) && !isAmongStudents(cells, at));
  const pointsRow = rows.sample.find((cells) => POINTS_ROW.test(labelOf(cells)));
  const labels = [keyRow, pointsRow].flatMap((cells) => (cells ? [labelOf(cells)] : []));
  return { keyRow, pointsRow, isGuide: (cells) => labels.length > 0 && labels.includes(labelOf(cells)) };
}

function requireStudentsDown(rows: Rows, known: readonly KnownItem[]): void {
  const names = new Set(known.map(({ name }) => nameKey(name)));
  const isKnown = (text: string): boolean => names.has(nameKey(text));
  const listsKnownItems = columnValues(rows.sample, 0).some(isKnown) && !rows.header.some(isKnown);
  const hasItemsDown =
    findIdColumn(rows.header) === undefined && (listsKnownItems || findColumn(rows, ...ITEM_TITLES) === 0);
  if (!hasItemsDown) return;
  const problem =
    'the rows are items. Responses need a row for each student, under a column called "id": transpose the table, or check that this is the right file.';
  throw errorAt(rows, rows.headerRow, 0, "missing-column", problem);
}

function holdsMarkAboveOne(rows: Rows, columns: readonly number[]): boolean {
  const isAbove = (text = ""): boolean => text !== "1" && text !== "0" && (parseNumber(text) ?? 0) > 1;
  const holds = (cells: Cells): boolean => columns.some((column) => isAbove(cells[column]));
  let found = rows.sample.some(holds);
  if (found) return true;
  rows.forEach((cells) => {
    found ||= holds(cells);
  });
  return found;
}

function rowScorer(rows: Rows, columns: readonly number[], rules: readonly CellRule[]): Scoring["score"] {
  const scorers = rules.map(cellScorer);
  const isPlain = Uint8Array.from(rules, ({ key, points }) => Number(key === undefined && points === 1));
  const lastColumn = columns[columns.length - 1];
  return (cells, row, record) => {
    if (cells.length <= lastColumn && columns.some((column) => cellAt(cells, column) !== "")) {
      throw shortRow(rows, row, cells.length);
    }
    for (let item = 0; item < columns.length; item++) {
      const text = cells[columns[item]] ?? "";
      // Comparing characters first is what makes a million rows quick.
      const digit = text.length === 1 && isPlain[item] === 1 ? text.charCodeAt(0) - 48 : -1;
      if (digit === 0 || digit === 1) record(item, digit);
      else if (text === "") record(item, SKIPPED);
      else {
        const cell = cellAt(cells, columns[item]);
        const credit = scorers[item](cell);
        if (typeof credit === "string") throw errorAt(rows, row, columns[item], "bad-value", credit);
        record(item, credit, rules[item].key === undefined ? undefined : cell);
      }
    }
  };
}
