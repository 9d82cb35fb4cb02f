import type { SourceFile } from "../../../shared/contracts/files.ts";
import { roleOf, SETTINGS } from "../../../shared/pipeline/kinds.ts";
import {
  ANY_TABLE_TITLES,
  findIdColumn,
  ITEM_TITLES,
  isDescriptive,
} from "../../../shared/tables/columns.ts";
import { titleKey } from "../../../shared/tables/names.ts";
import { openRows } from "../../../shared/tables/rows.ts";
import { titleAt } from "../../../shared/tables/table.ts";
import { asFault } from "./proposal.ts";

/** The table that a file holds, by its name or else its titles, for the user to correct. */
export async function guessTable(file: SourceFile, skills: readonly string[]): Promise<string> {
  const named = /\.json$/i.test(file.name) ? SETTINGS : roleOf(file.name);
  return named ?? byTitles(file.name, await titlesOf(file), skills);
}

/** The header alone is read, so a faulty cell further down cannot make a file pass for another table. */
export async function titlesOf(file: SourceFile): Promise<string[]> {
  const rows = await openRows(file, { expected: ANY_TABLE_TITLES }).catch(asFault);
  return "header" in rows ? rows.header.map((_, column) => titleAt(rows, column)) : [];
}

function byTitles(fileName: string, header: readonly string[], skills: readonly string[]): string {
  const titles = header.map(titleKey);
  const has = (...names: string[]): boolean => names.some((name) => titles.includes(titleKey(name)));
  const ofStudents = findIdColumn(header) !== undefined;
  if (has("trajectory")) return has("difficulty") ? "trajectories" : "decisions";
  if (has("topic") && has("difficulty") && !has(...skills)) return "bank";
  if (titles[0] === "topic") return "topics";
  if (has("skill") && has("requires", "prerequisite", "prerequisites", "needs")) return "prerequisites";
  if (has("text", "question") && has("level", "bloom", "bloom level")) return "questions";
  if (!ofStudents && (has(...ITEM_TITLES) || /q.?matri/i.test(fileName))) return "qmatrix";
  if (has("final", "final grade", "final score", "course total") || /grade.?book/i.test(fileName))
    return "gradebook";
  if (has(...skills) || /label|judge?ment/i.test(fileName)) return "labels";
  return ofStudents && header.slice(1).every(isDescriptive) ? "students" : "responses";
}
