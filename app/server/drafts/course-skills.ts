import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../../shared/contracts/errors.ts";
import type { SourceFile } from "../../../shared/contracts/files.ts";
import { quizOf, roleOf, SETTINGS, tableOf } from "../../../shared/pipeline/kinds.ts";
import { retypedKey } from "../../../shared/tables/names.ts";
import { EMPTY_GRIDS, type GridTable } from "../../drafts/draft.ts";
import { mapSkills } from "../../drafts/edits.ts";
import type { Grids } from "../../drafts/schemas.ts";
import { asFault } from "./proposal.ts";
import { readGrid } from "./read-grids.ts";
import { gridFile } from "./write-grids.ts";

/** A course's file as a grid. One that does not read gives none, and is reported when the whole course is checked. */
export async function courseGrid<Table extends GridTable>(
  table: Table,
  file: SourceFile | undefined,
  course: readonly SourceFile[],
  skills: readonly string[] = [],
): Promise<Grids[Table] | undefined> {
  if (!file) return undefined;
  const find = (wanted: string): SourceFile | undefined =>
    course.find(({ name }) => tableOf(name) === wanted);
  const settings = table === SETTINGS ? {} : ((await courseGrid(SETTINGS, find(SETTINGS), course)) ?? {});
  const responses = find(`${quizOf(file.name)}/responses`);
  const grid = await readGrid(table, file, { skills, responses, settings }).catch(asFault);
  return grid instanceof InputError ? undefined : grid;
}

/** The skills of all the Q-matrices among these files, each in its first spelling. */
export async function skillsIn(course: readonly SourceFile[]): Promise<string[]> {
  const spellings = new Map<string, string>();
  for (const file of course.filter(({ name }) => roleOf(name) === "qmatrix"))
    for (const skill of (await courseGrid("qmatrix", file, course))?.skills ?? [])
      if (!spellings.has(retypedKey(skill))) spellings.set(retypedKey(skill), skill);
  return [...spellings.values()];
}

/** Carries new names into the files. `names` has each stored skill's name from now on, or none if it has left the course. */
export async function withSkillNames(
  course: readonly SourceFile[],
  names: ReadonlyMap<string, string | undefined>,
): Promise<readonly SourceFile[]> {
  const changed = new Map(
    [...names].flatMap(([old, name]) => (old === name ? [] : [[retypedKey(old), name]])),
  );
  if (changed.size === 0) return course;
  const renamed = (skill: string): string[] =>
    [changed.has(retypedKey(skill)) ? changed.get(retypedKey(skill)) : skill].flatMap((name) => name ?? []);
  const skills = [...names.keys()];
  async function rewritten(file: SourceFile): Promise<SourceFile | undefined> {
    const table = (["qmatrix", "labels", "prerequisites"] as const).find(
      (each) => each === roleOf(file.name),
    );
    const grid = table && (await courseGrid(table, file, course, skills));
    if (!table || !grid) return file;
    const before = { ...EMPTY_GRIDS, files: {}, qmatrix: { skills, items: [] }, [table]: grid };
    const after = mapSkills(before, renamed);
    // Labels may have an empty column for the skill, which the grid does not show.
    if (table !== "labels" && isDeepStrictEqual(before[table], after[table])) return file;
    const written = gridFile(table, after);
    return written && inQuiz(quizOf(file.name), written);
  }
  return (await Promise.all(course.map(rewritten))).flatMap((file) => file ?? []);
}

/** The file in the quiz's folder, unless its table is one for the whole course. */
export function inQuiz(quiz: string | undefined, { name, bytes }: SourceFile): SourceFile {
  return { name: quiz !== undefined && roleOf(`${quiz}/${name}`) ? `${quiz}/${name}` : name, bytes };
}
