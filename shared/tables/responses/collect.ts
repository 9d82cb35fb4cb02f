import { type InputError, quote } from "../../contracts/errors.ts";
import type { Notice } from "../../contracts/files.ts";
import { joinRows, ResponseWriter } from "../../contracts/response-writer.ts";
import type { Responses, Students } from "../../contracts/responses.ts";
import type { Cells } from "../cells.ts";
import { MAX_ANSWERS, tooLarge } from "../limits.ts";
import { columnOption } from "../reading.ts";
import { Roster } from "../roster.ts";
import type { Rows } from "../rows.ts";
import { studentDetails } from "../students.ts";
import { errorAt, missingId, noRows, repeatedId } from "../table.ts";
import { Attempts } from "./attempts.ts";
import type { Layout, Scoring } from "./layout.ts";
import { rowWriter } from "./row-writer.ts";

export interface Collection {
  readonly layout: Layout;
  readonly scoring: Scoring;
  /** The column of the result for each of the layout's items, or -1 to leave it out. */
  readonly places: readonly number[];
  readonly itemCount: number;
}

/** Turns rows into responses as they are parsed, so that no row is kept. */
export function collectResponses(
  rows: Rows,
  { layout, scoring, places, itemCount }: Collection,
): Students & { responses: Responses; notices: Notice[] } {
  const capacity = layout.studentCount ?? rows.maxRows;
  if ((capacity - 1) * itemCount > MAX_ANSWERS)
    throw tooLarge("students × items", MAX_ANSWERS, { file: rows.file });

  const roster = new Roster(capacity);
  const details = studentDetails(layout.students);
  const writer = new ResponseWriter(
    itemCount,
    rows.maxRows,
    rows.maxRows * (layout.itemOf ? 1 : layout.items.length),
  );
  const writeRow = rowWriter(writer, scoring, places, rows.maxRows);
  const [firstRows, latest] = [new Int32Array(capacity), new Int32Array(capacity)];
  const isAnswered = new Uint8Array(layout.itemOf ? Math.ceil((capacity * itemCount) / 8) : 0);
  const owners = new Int32Array(rows.maxRows);
  let written = 0;
  const attempts = new Attempts(layout.isNewestFirst);
  const notices = rows.forEach((cells, row) => {
    if (layout.isStudent?.(cells) === false) return;
    const id = layout.students.idOf(cells, row);
    if (id === "") throw missingId(rows, row, layout.students.id[0] ?? 0);
    const enrolled = roster.length;
    const student = roster.enrol(id);
    if (student === enrolled) {
      firstRows[student] = row;
      details.note(cells, id);
    }
    const place = layout.itemOf && places[layout.itemOf(cells)];
    if (place === -1) return;
    const answer = place === undefined ? undefined : student * itemCount + place;
    if (layout.attemptOf) {
      if (!attempts.admit(answer ?? student, id, layout.attemptOf(cells))) return;
      if (answer === undefined && latest[student] > 0) owners[latest[student] - 1] = -1;
    } else if (answer === undefined ? student < enrolled : isAnswered[answer >> 3] & (1 << (answer & 7))) {
      throw repetition(rows, layout, cells, row, firstRows[student]);
    }
    if (answer !== undefined) isAnswered[answer >> 3] |= 1 << (answer & 7);
    writeRow(cells, row);
    owners[written++] = student;
    if (layout.attemptOf) latest[student] = written;
  });

  const ids = roster.close();
  if (ids.length === 0) throw noRows(rows);
  const responses = joinRows(writer.finish(), owners.subarray(0, written), ids.length);
  return { ids, ...details.found, responses, notices: [...notices, ...attempts.notices(rows.file)] };
}

function repetition(rows: Rows, layout: Layout, cells: Cells, row: number, firstRow: number): InputError {
  const [id, column] = [layout.students.idOf(cells, row), layout.students.id[0] ?? 0];
  if (!layout.itemOf) return repeatedId(rows, row, column, id, firstRow);
  const item = layout.items[layout.itemOf(cells)].name;
  const problem = `${quote(id)} answers ${quote(item)} a second time. Keep one of the rows, number them in a column called "attempt", or name the column that orders them with ${columnOption("<title>", "attempt")}.`;
  return errorAt(rows, row, column, "duplicate-id", problem);
}
