import { InputError } from "../../../shared/contracts/errors.ts";
import type { SourceFile } from "../../../shared/contracts/files.ts";
import { MASTERED, NOT_JUDGED } from "../../../shared/contracts/responses.ts";
import { readLabels } from "../../../shared/kinds/mastery/data/labels.ts";
import { readPrerequisites } from "../../../shared/kinds/mastery/data/prerequisites.ts";
import { directPrerequisites } from "../../../shared/kinds/mastery/data/qmatrix.ts";
import { readQMatrix } from "../../../shared/kinds/mastery/data/qmatrix-file.ts";
import { readSettingsFile } from "../../../shared/pipeline/settings-file.ts";
import { cellAt } from "../../../shared/tables/cells.ts";
import { STUDENT_TITLES } from "../../../shared/tables/columns.ts";
import { retypedKey, titleKey } from "../../../shared/tables/names.ts";
import { openRows } from "../../../shared/tables/rows.ts";
import { idIn, studentColumns } from "../../../shared/tables/students.ts";
import { type Draft, EMPTY_GRIDS, GRID_TABLES, type GridTable } from "../../drafts/draft.ts";
import { applyEdit, type Edit, mapSkills } from "../../drafts/edits.ts";
import type { CourseSkill, Grids } from "../../drafts/schemas.ts";
import { asFault, byTable, responseSettings } from "./proposal.ts";

/** What bears on how a table is read. */
interface Beside {
  readonly skills: readonly string[];
  readonly responses?: SourceFile;
  readonly settings: Grids["settings"];
}

const READERS: { [Table in GridTable]: (file: SourceFile, beside: Beside) => Promise<Grids[Table]> } = {
  qmatrix: readQMatrixGrid,
  labels: readLabelsGrid,
  prerequisites: readPrerequisitesGrid,
  settings: async (file) => readSettingsFile(file),
};

/** The file is held to all that training would hold it to. */
export function readGrid<Table extends GridTable>(
  table: Table,
  file: SourceFile,
  beside: Beside,
): Promise<Grids[Table]> {
  return READERS[table](file, beside);
}

/** The edit that takes a file into its grid. */
export async function gridEdit(table: GridTable, file: SourceFile, beside: Beside): Promise<Edit> {
  return { type: "grid", table, name: file.name, grid: await readGrid(table, file, beside) };
}

/** A stored file that does not read keeps its place, with its fault. */
export async function draftOf(
  stored: readonly SourceFile[],
  courseSkills?: readonly CourseSkill[],
): Promise<Draft> {
  const files = byTable(stored);
  const names = Object.fromEntries([...files].map(([table, { name }]) => [table, { name }]));
  let draft: Draft = { ...EMPTY_GRIDS, files: names };
  for (const table of GRID_TABLES) {
    const file = files.get(table);
    const beside = {
      skills: draft.qmatrix.skills,
      responses: files.get("responses"),
      settings: draft.settings,
    };
    const edit = file && (await gridEdit(table, file, beside).catch(asFault));
    if (edit instanceof InputError)
      draft = { ...draft, files: { ...draft.files, [table]: { ...names[table], fault: edit.details } } };
    else if (edit) draft = applyEdit(draft, edit);
    if (table === "qmatrix" && courseSkills) draft = inCourse(draft, courseSkills);
  }
  return draft;
}

/** A quiz has a column for every skill of its course, in the course's spelling. */
function inCourse(draft: Draft, courseSkills: readonly CourseSkill[]): Draft {
  const skills = courseSkills.map(({ name }) => name);
  const spelled = mapSkills(draft, (skill) =>
    skills.filter((name) => retypedKey(name) === retypedKey(skill)),
  );
  return { ...spelled, courseSkills, qmatrix: { ...spelled.qmatrix, skills } };
}

async function readQMatrixGrid(file: SourceFile, { responses, settings }: Beside): Promise<Grids["qmatrix"]> {
  const { items, skills, itemSkills, remarks } = await readQMatrix(file, {
    responses,
    settings: responseSettings(settings),
  });
  return {
    skills,
    items: items.map(({ name, text, key, points }, item) => ({
      ...{ name, text, key, points: points?.toString() },
      skills: itemSkills[item].map((skill) => skills[skill]),
      remarks: remarks?.fields.map(({ values }) => values[item]),
    })),
    remarks: remarks?.fields.map(({ name }) => name),
    listsSkills: remarks?.besideList,
  };
}

/** Every student of the file, whether or not the responses have them today. */
async function readLabelsGrid(file: SourceFile, { skills }: Beside): Promise<Grids["labels"]> {
  const rows = await openRows(file, { expected: [...STUDENT_TITLES, ...skills] });
  const isSkill = (title: string): boolean => skills.some((skill) => titleKey(skill) === titleKey(title));
  const idColumns = studentColumns(rows, isSkill);
  const others = [...rows.header.keys()].filter(
    (column) => rows.header[column] !== "" && !idColumns.includes(column) && !isSkill(rows.header[column]),
  );
  const listed: { id: string; remarks: string[] }[] = [];
  rows.forEach((cells) => {
    listed.push({ id: idIn(cells, idColumns), remarks: others.map((column) => cellAt(cells, column)) });
  });
  const { labels } = await readLabels(file, { ids: listed.map(({ id }) => id), skills });
  const students = listed.map((student, row) => ({
    ...student,
    judgements: skills.flatMap((skill, column) => {
      const label = labels[row * skills.length + column];
      return label === NOT_JUDGED ? [] : { skill, mastered: label === MASTERED };
    }),
  }));
  return { students, remarks: others.map((column) => rows.header[column]) };
}

async function readPrerequisitesGrid(file: SourceFile, { skills }: Beside): Promise<Grids["prerequisites"]> {
  const pairs = directPrerequisites((await readPrerequisites(file, skills)).prerequisites);
  return pairs.map(({ skill, requires }) => ({ skill: skills[skill], requires: skills[requires] }));
}
