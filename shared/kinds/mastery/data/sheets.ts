import type { Cell, Sheet, SheetColumn } from "../../../contracts/files.ts";
import { hasPartialCredit, type Ids, idColumn } from "../../../contracts/responses.ts";
import { range, round } from "../../../numerics/statistics.ts";
import type { KnownItem } from "../../../tables/responses/layout.ts";
import type { ResponseTable } from "../../../tables/responses.ts";
import { type BinaryExam, labelledStudents, selectRows } from "./exam.ts";
import { directPrerequisites, type QMatrix } from "./qmatrix.ts";
import type { NamedQMatrix } from "./qmatrix-file.ts";

export interface Names {
  readonly ids: readonly string[];
  readonly items: readonly string[];
  readonly skills: readonly string[];
}

/** Such as S001, S002, and so on, padded so that they sort. */
export function numberedNames(prefix: string, count: number, minDigits = 1): string[] {
  const digits = Math.max(minDigits, String(count).length);
  return range(count).map((index) => prefix + String(index + 1).padStart(digits, "0"));
}

export function plainNames({ studentCount, itemSkills, skillCount }: BinaryExam): Names {
  return {
    ids: numberedNames("S", studentCount, 3),
    items: numberedNames("Q", itemSkills.length),
    skills: numberedNames("skill", skillCount),
  };
}

/** Answers, labels or profiles as 1, 0 or empty, with a row per id. */
export function marksSheet(ids: Ids, columns: readonly string[], marks: Int8Array): Sheet {
  const cells = [0, null, 1];
  return {
    rowCount: ids.length,
    columns: [
      idColumn({ ids }),
      ...columns.map((name, column) => ({
        name,
        cell: (row: number) => cells[marks[row * columns.length + column] + 1],
      })),
    ],
  };
}

export function qMatrixSheet({ itemSkills }: QMatrix, { items, skills }: Omit<Names, "ids">): Sheet {
  return {
    rowCount: items.length,
    columns: [
      { name: "item", cell: (row) => items[row] },
      ...skills.map((name, skill) => ({
        name,
        cell: (row: number) => Number(itemSkills[row].includes(skill)),
      })),
    ],
  };
}

export function prerequisitesSheet({ prerequisites }: QMatrix, skills: readonly string[]): Sheet {
  const pairs = directPrerequisites(prerequisites);
  return {
    rowCount: pairs.length,
    columns: (["skill", "requires"] as const).map((name) => ({
      name,
      cell: (row) => skills[pairs[row][name]],
    })),
  };
}

/** A dataset's tables by name: `qmatrix`, `responses`, and `prerequisites` and `labels` if there are any. */
export function datasetSheets(exam: BinaryExam, names: Names = plainNames(exam)): Record<string, Sheet> {
  const sheets = {
    qmatrix: qMatrixSheet(exam, names),
    responses: marksSheet(names.ids, names.items, exam.answers),
    ...(exam.prerequisites && { prerequisites: prerequisitesSheet(exam, names.skills) }),
  };
  const labelled = labelledStudents(exam);
  if (labelled.length === 0) return sheets;
  const ids = labelled.map((student) => names.ids[student]);
  return {
    ...sheets,
    labels: marksSheet(ids, names.skills, selectRows(exam.labels, exam.skillCount, labelled)),
  };
}

/** Responses in their plain form: `id`, then for each item the share of its points, or nothing. */
export function responsesSheet({
  ids,
  items,
  responses,
}: Pick<ResponseTable, "ids" | "items" | "responses">): Sheet {
  const { starts, codes, itemStarts, distinct } = responses;
  const shares = distinct.map(({ credit }): Cell => (credit < 0 ? null : round(credit, 4)));
  const decimals = hasPartialCredit(responses) ? 4 : 0;
  // Sheets are written row by row, so one student at a time is enough to hold.
  const cells = items.map((): Cell => null);
  let held = -1;
  const hold = (row: number): void => {
    held = row;
    if (starts[row + 1] - starts[row] < cells.length) cells.fill(null);
    for (let at = starts[row], place = itemStarts[row]; at < starts[row + 1]; at++)
      cells[responses.items[place++]] = shares[codes[at]];
  };
  const cell = (row: number, item: number): Cell => {
    if (held !== row) hold(row);
    return cells[item];
  };
  return {
    rowCount: ids.length,
    columns: [
      idColumn({ ids }),
      ...items.map((name, item) => ({ name, decimals, cell: (row: number) => cell(row, item) })),
    ],
  };
}

/** A Q-matrix in its plain form: `item`, a column for each skill, then those of text, key and points that it has. */
export function namedQMatrixSheet({ items, skills, itemSkills }: NamedQMatrix): Sheet {
  const names = { items: items.map(({ name }) => name), skills };
  const { rowCount, columns } = qMatrixSheet({ itemSkills, skillCount: skills.length }, names);
  const details = (["text", "key", "points"] as const)
    .filter((name) => items.some((item) => item[name] !== undefined))
    .map((name) => ({ name, cell: (row: number): Cell => items[row][name] ?? null }));
  return { rowCount, columns: [...columns, ...details] };
}

const emptyColumn = (name: string): SheetColumn => ({ name, cell: () => null });

/** A row for each item, with a column to tick for each skill, or else one in which to list the skills. */
export function qMatrixTemplate(items: readonly KnownItem[], skills: readonly string[]): Sheet {
  return {
    rowCount: items.length,
    columns: [
      { name: "item", cell: (row) => items[row].name },
      ...(skills.length > 0 ? skills : ["skills"]).map(emptyColumn),
      { name: "text", cell: (row) => items[row].text ?? null },
      emptyColumn("key"),
    ],
  };
}

/** A row for each student and an empty column for each skill. */
export function labelsTemplate(ids: Ids, skills: readonly string[]): Sheet {
  return {
    rowCount: ids.length,
    columns: [idColumn({ ids }), ...skills.map(emptyColumn)],
  };
}
