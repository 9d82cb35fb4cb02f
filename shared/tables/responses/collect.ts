import { type InputError, quote, quoteList } from "../../contracts/errors.ts";
import type { Notice } from "../../contracts/files.ts";
import type { Cells } from "../cells.ts";
import { MAX_ANSWERS, tooLarge } from "../limits.ts";
import { counted } from "../names.ts";
import type { Rows } from "../rows.ts";
import type { MarkingSettings } from "../settings.ts";
import { Roster } from "../students.ts";
import { errorAt, missingId, noRows, repeatedId } from "../table.ts";
import { type Layout, type Recorder, type Scoring, UNFINISHED } from "./layout.ts";
import { draftMark, NOT_SEEN, settleMarks } from "./marking.ts";

export interface Collection {
  readonly layout: Layout;
  readonly scoring: Scoring;
  /** The column of the result for each of the layout's items. */
  readonly places: readonly number[];
  /** The result's items. */
  readonly items: readonly string[];
  readonly marking: MarkingSettings;
}

/** Turns rows into marks as they are parsed, so that no row is kept. */
export function collectAnswers(
  rows: Rows,
  collection: Collection,
): { ids: string[]; answers: Int8Array; notices: Notice[] } {
  const { layout, scoring, places, items, marking } = collection;
  const width = items.length;
  const capacity = layout.studentCount ?? rows.maxRows;
  if ((capacity - 1) * width > MAX_ANSWERS)
    throw tooLarge("students × items", MAX_ANSWERS, { file: rows.file });
  const roster = new Roster(capacity);
  const drafts = new Int8Array(capacity * width);
  const firstRows = new Int32Array(capacity);
  const attempts = new Attempts();
  let offset = 0;
  const record: Recorder = (item, credit) => {
    drafts[offset + places[item]] = draftMark(credit, marking.creditThreshold);
  };

  const notices = rows.forEach((cells, row) => {
    const id = layout.idOf(cells, row);
    if (id === undefined) return;
    if (id === "") throw missingId(rows, row, layout.idColumn);
    const enrolled = roster.size;
    const student = roster.enrol(id);
    if (student === enrolled) firstRows[student] = row;
    offset = student * width;
    const answer = layout.itemOf && offset + places[layout.itemOf(cells)];
    if (layout.attemptOf) {
      if (!attempts.admit(answer ?? student, id, layout.attemptOf(cells, row))) return;
      if (answer === undefined) drafts.fill(NOT_SEEN, offset, offset + width);
    } else if (answer === undefined ? student < enrolled : drafts[answer] !== NOT_SEEN) {
      throw repetition(rows, layout, cells, row, firstRows[student]);
    }
    scoring.score(cells, row, record);
  });

  const ids = roster.close();
  if (ids.length === 0) throw noRows(rows);
  const answers = drafts.subarray(0, ids.length * width);
  notices.push(...attempts.notices(rows.file), ...settleMarks(answers, rows.file, items, marking));
  return { ids, answers, notices };
}

function repetition(rows: Rows, layout: Layout, cells: Cells, row: number, firstRow: number): InputError {
  const id = layout.idOf(cells, row) ?? "";
  if (!layout.itemOf) return repeatedId(rows, row, layout.idColumn, id, firstRow);
  const item = layout.items[layout.itemOf(cells)].name;
  const problem = `${quote(id)} answers ${quote(item)} a second time. Keep one of the rows, or number them in a column called "attempt".`;
  return errorAt(rows, row, layout.idColumn, "duplicate-id", problem);
}

/** Keeps track of the last finished attempt. */
class Attempts {
  private readonly latest = new Map<number, number>();
  private readonly repeaters = new Set<string>();
  private unfinished = 0;

  /** Whether this attempt at `subject`, a student's test or one answer, replaces what came before. */
  admit(subject: number, id: string, attempt: number): boolean {
    if (attempt === UNFINISHED) {
      this.unfinished++;
      return false;
    }
    const earlier = this.latest.get(subject);
    if (earlier !== undefined) this.repeaters.add(id);
    if (earlier !== undefined && attempt < earlier) return false;
    this.latest.set(subject, attempt);
    return true;
  }

  notices(file: string): Notice[] {
    const notices: Notice[] = [];
    if (this.repeaters.size > 0) {
      const message = `${file}: ${counted(this.repeaters.size, "student")} made several attempts (${quoteList([...this.repeaters])}). The last finished one counts.`;
      notices.push({ code: "repeated-attempts", message });
    }
    if (this.unfinished > 0) {
      const message = `${file}: left out ${counted(this.unfinished, "unfinished attempt")}.`;
      notices.push({ code: "unfinished-attempts", message });
    }
    return notices;
  }
}
