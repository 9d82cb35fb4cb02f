import { quoteList } from "../contracts/errors.ts";
import type { Notice, Sheet, SheetColumn } from "../contracts/files.ts";
import type { Reply } from "../contracts/replier.ts";
import { range } from "../numerics/statistics.ts";
import type { ClassList } from "../tables/class-list.ts";
import { counted } from "../tables/names.ts";

/** What the replies of all kinds with students share: one record, and one row of the sheet, for each. */
interface StudentsJson {
  readonly students: readonly { readonly id: string; readonly name?: string; readonly group?: string }[];
}

const studentsOf = (json: object): StudentsJson["students"] => (json as StudentsJson).students;

/** Adds names and groups. A file's own come first, since another class may use the same ids. */
export function withClassList(reply: Reply, find: ClassList, file: string): Reply {
  const { rowCount, columns } = reply.sheet;
  const ids = range(rowCount).map((row) => String(columns[0].cell(row)));
  const listed = ids.map(find);
  let joined = columns;
  for (const detail of ["name", "group"] as const) {
    if (!listed.some((student) => student?.[detail])) continue;
    // A skill's column may be called "group" too, but it holds numbers.
    const own = columns.findLast(({ name, decimals }) => name === detail && decimals === undefined);
    const column: SheetColumn = {
      name: detail,
      cell: (row) => own?.cell(row) || listed[row]?.[detail] || null,
    };
    joined = own ? joined.with(joined.indexOf(own), column) : [...joined, column];
  }
  const unlisted = ids.filter((_, row) => !listed[row]);
  const message = `${file} does not list ${counted(unlisted.length, "student")}: ${quoteList(unlisted)}.`;
  return {
    sheet: { rowCount, columns: joined },
    notices: [...reply.notices, ...(unlisted.length > 0 ? [{ code: "students-not-listed", message }] : [])],
    json() {
      const json = reply.json();
      const students = studentsOf(json).map(({ id, name, group, ...rest }, row) => {
        const details = { name: name || listed[row]?.name, group: group || listed[row]?.group };
        return {
          id,
          ...(details.name && { name: details.name }),
          ...(details.group && { group: details.group }),
          ...rest,
        };
      });
      return { ...json, students };
    },
  };
}

export interface Part {
  readonly reply: Reply;
  /** Absent for the dataset's own table. */
  readonly batch?: string;
}

/** Several files' students as one class. One whose id and results are those of an earlier one was sent twice. */
export function joinReplies(parts: readonly Part[]): Reply {
  if (parts.length === 1 && parts[0].batch === undefined) return parts[0].reply;
  const jsons = parts.map(({ reply }) => reply.json());
  const seen = new Set<string>();
  const kept = jsons.flatMap((json, part) =>
    studentsOf(json).flatMap((student, row) => {
      const key = JSON.stringify({ ...student, name: undefined, group: undefined });
      if (seen.has(key)) return [];
      seen.add(key);
      return { student, part, row };
    }),
  );
  const notices = new Map<string, Notice>();
  for (const notice of parts.flatMap(({ reply }) => reply.notices)) notices.set(notice.message, notice);
  return {
    sheet: joinSheets(parts, kept),
    notices: [...notices.values()],
    json: () => ({
      ...jsons[0],
      students: kept.map(({ student, part }) => ({ ...student, batch: parts[part].batch })),
    }),
  };
}

function joinSheets(parts: readonly Part[], kept: readonly { part: number; row: number }[]): Sheet {
  const byName = parts.map(
    ({ reply }) => new Map(reply.sheet.columns.map((column) => [column.name, column])),
  );
  const columns = [...new Map(byName.flatMap((own) => [...own])).values()].map(
    ({ name, decimals }): SheetColumn => ({
      ...{ name, decimals },
      cell: (at) => byName[kept[at].part].get(name)?.cell(kept[at].row) ?? null,
    }),
  );
  const batch: SheetColumn = { name: "batch", cell: (at) => parts[kept[at].part].batch ?? null };
  return { rowCount: kept.length, columns: [...columns, batch] };
}
