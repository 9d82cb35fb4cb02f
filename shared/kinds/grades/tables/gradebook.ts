import { InputError, quoteList } from "../../../contracts/errors.ts";
import type { Notice } from "../../../contracts/files.ts";
import { tooLarge } from "../../../tables/limits.ts";
import { titleKey } from "../../../tables/names.ts";
import type { Category, Commas, GradebookShape } from "../card.ts";
import type { GradesSettings } from "../settings.ts";
import { judgeCommas } from "./commas.ts";
import { holdsMarks, parseColumn, type Roster } from "./roster.ts";
import { inferUnits, marksInUnits, type ParsedColumn } from "./units.ts";

/** A student's marks, a list per category. */
export type Marks = readonly (readonly number[])[];

export interface Gradebook {
  readonly layout: GradebookShape;
  /** By row of the roster. */
  readonly marks: readonly Marks[];
  /** The same with each mark at its assignment's place in the category, and NaN for a gap before it. */
  readonly byAssignment: readonly Marks[];
  readonly notices: readonly Notice[];
}

type Reading = Pick<GradesSettings, "commas" | "zeroMeansNoMark" | "keepColumns">;

const MAX_CATEGORIES = 100;

/** Finds the categories of a training gradebook, and reads its marks. */
export function readGradebook({ table, columns }: Roster, reading: Reading): Gradebook {
  const candidates = columns.filter((column) => column.title !== "" && holdsMarks(table, column));
  const commas = reading.commas === "auto" ? judgeCommas(table, candidates, "auto") : reading.commas;
  const parsed = candidates
    .map((column) => parseColumn(table, column, commas, reading.zeroMeansNoMark))
    .filter(({ cells }) => cells.some((marks) => marks.length > 0));
  const place = { file: table.file, row: table.headerRow };
  if (parsed.length === 0) {
    throw new InputError("no-marks", "no column holds marks. Add one per category or assignment.", place);
  }
  const groups = groupColumns(parsed, reading.keepColumns);
  if (groups.length > MAX_CATEGORIES) {
    throw tooLarge("categories", MAX_CATEGORIES, place, 'Number the columns of a category, like "Quiz 1".');
  }
  const read = groups.map(({ name, members }) => {
    const units = inferUnits(name, members);
    const rows = marksInUnits(table, members, units);
    return { category: { ...units, ...extremes(withoutGaps(rows.flat())) }, rows };
  });
  const unused = columns.filter(
    ({ at, title }) => title !== "" && !parsed.some((column) => column.at === at),
  );
  return {
    layout: {
      categories: read.map(({ category }) => category),
      commas: commas === "auto" ? likelyCommas(parsed) : commas,
      zeroMeansNoMark: reading.zeroMeansNoMark,
    },
    ...bothViews(table.rows.map((_, index) => read.map(({ rows }) => rows[index]))),
    notices: [...table.notices, ...unusedNotices(table.file, unused, "empty, totals, or not marks")],
  };
}

export function withoutGaps(marks: readonly number[]): readonly number[] {
  return marks.includes(Number.NaN) ? marks.filter((mark) => !Number.isNaN(mark)) : marks;
}

export function bothViews(byAssignment: readonly Marks[]): Pick<Gradebook, "marks" | "byAssignment"> {
  return { marks: byAssignment.map((marks) => marks.map(withoutGaps)), byAssignment };
}

export function unusedNotices(file: string, unused: readonly { title: string }[], why: string): Notice[] {
  const message = `${file}: left out the columns that are ${why}: ${quoteList(
    unused.map(({ title }) => title),
    10,
  )}.`;
  return unused.length === 0 ? [] : [{ code: "unused-columns", message }];
}

/** What "8,5" would mean in a later file, for a gradebook that has no such cell itself. */
function likelyCommas(columns: readonly ParsedColumn[]): Commas {
  if (!columns.some(listsMarks)) return "decimal";
  const isWhole = columns.every(({ cells }) =>
    cells.every((marks) => marks.every(({ value }) => Number.isInteger(value))),
  );
  return isWhole ? "list" : "auto";
}

function listsMarks({ cells }: ParsedColumn): boolean {
  return cells.some((marks) => marks.length > 1);
}

/** Numbered columns of single marks are the assignments of one category. A column of lists is a category itself. */
function groupColumns(
  columns: readonly ParsedColumn[],
  keepColumns: boolean,
): { name: string; members: ParsedColumn[] }[] {
  const listing = new Set(columns.filter(listsMarks).map(({ stem }) => titleKey(stem ?? "")));
  const groups = new Map<string, { name: string; members: ParsedColumn[] }>();
  for (const column of columns) {
    const { stem, title } = column;
    const name = stem === undefined || keepColumns || listing.has(titleKey(stem)) ? title : stem;
    const group = groups.get(titleKey(name)) ?? { name, members: [] };
    group.members.push(column);
    groups.set(titleKey(name), group);
  }
  return [...groups.values()];
}

function extremes(marks: readonly number[]): Pick<Category, "lowestMark" | "highestMark"> {
  return {
    lowestMark: marks.reduce((a, b) => Math.min(a, b)),
    highestMark: marks.reduce((a, b) => Math.max(a, b)),
  };
}
