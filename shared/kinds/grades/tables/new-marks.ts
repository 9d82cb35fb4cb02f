import { InputError, quote, quoteList } from "../../../contracts/errors.ts";
import { titleKey } from "../../../tables/names.ts";
import type { GradebookShape } from "../card.ts";
import type { MarkColumn } from "./columns.ts";
import { judgeCommas } from "./commas.ts";
import { bothViews, type Gradebook, unusedNotices } from "./gradebook.ts";
import { holdsMarks, parseColumn, type Roster } from "./roster.ts";
import { marksInUnits } from "./units.ts";

export function titlesOf({ categories }: GradebookShape): string[] {
  return categories.flatMap(({ name, columns }) => [name, ...columns.map(({ title }) => title)]);
}

/** Reads a later file into the categories of the training gradebook, by name. */
export function readNewMarks({ table, columns }: Roster, layout: GradebookShape): Gradebook {
  const keys = layout.categories.map(({ name }) => titleKey(name));
  const categoryOf = ({ title, stem }: MarkColumn): number => {
    const named = keys.indexOf(titleKey(title));
    return named === -1 && stem !== undefined ? keys.indexOf(titleKey(stem)) : named;
  };
  const members = keys.map((_, category) => columns.filter((column) => categoryOf(column) === category));
  const unknown = columns.filter((column) => categoryOf(column) === -1 && holdsMarks(table, column));
  const absent = layout.categories
    .filter((_, category) => members[category].length === 0)
    .map(({ name }) => name);
  // An unknown column beside an absent category is most likely that category, misspelled.
  if (absent.length === keys.length || (absent.length > 0 && unknown.length > 0)) {
    const stranger =
      unknown.length > 0 ? `, and ${quote(unknown[0].title)} is not a category of the dataset` : "";
    const problem = `there is no column for ${quoteList(absent)}${stranger}. Name the columns as in the training gradebook.`;
    const place = { file: table.file, row: table.headerRow, column: table.header[unknown[0]?.at] };
    throw new InputError("unknown-category", problem, place);
  }
  const commas = judgeCommas(table, members.flat(), layout.commas);
  const byCategory = layout.categories.map((category, index) => {
    const parsed = members[index].map((column) => parseColumn(table, column, commas, layout.zeroMeansNoMark));
    return marksInUnits(table, parsed, category);
  });
  const message = `${table.file}: there is no column for ${quoteList(absent)}, so nobody has marks there.`;
  return {
    layout,
    ...bothViews(table.rows.map((_, index) => byCategory.map((rows) => rows[index]))),
    notices: [
      ...table.notices,
      ...unusedNotices(table.file, unknown, "not categories of the dataset"),
      ...(absent.length > 0 ? [{ code: "absent-categories", message }] : []),
    ],
  };
}
