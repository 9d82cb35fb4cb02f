import type { Cell, SourceFile } from "../../../shared/contracts/files.ts";
import { settingsFileOf } from "../../../shared/pipeline/settings-file.ts";
import { csvFileChunks } from "../../../shared/tables/write.ts";
import type { GridTable } from "../../drafts/draft.ts";
import type { Grids, Item, LabelledStudent } from "../../drafts/schemas.ts";

export type Column<Row> = readonly [title: string, cell: (row: Row) => Cell | undefined];

const WRITERS: Readonly<Record<GridTable, (grids: Grids) => SourceFile | undefined>> = {
  qmatrix: ({ qmatrix }) => tableFile("qmatrix.csv", qmatrix.items, qMatrixColumns(qmatrix)),

  labels: ({ labels: { students, remarks }, qmatrix: { skills } }) =>
    tableFile(
      "labels.csv",
      students.filter((student) => student.judgements.length > 0 || student.remarks?.some(Boolean)),
      [["id", ({ id }) => id], ...skills.map(labelColumn), ...remarkColumns(remarks)],
    ),

  prerequisites: ({ prerequisites }) =>
    tableFile("prerequisites.csv", prerequisites, [
      ["skill", ({ skill }) => skill],
      ["requires", ({ requires }) => requires],
    ]),

  settings: ({ settings }) => (Object.keys(settings).length === 0 ? undefined : settingsFileOf(settings)),
};

/** A grid as the file that a teacher could have written. An empty grid is no file. */
export function gridFile(table: GridTable, grids: Grids): SourceFile | undefined {
  return WRITERS[table](grids);
}

export function tableFile<Row>(
  name: string,
  rows: readonly Row[],
  columns: readonly Column<Row>[],
): SourceFile | undefined {
  if (rows.length === 0) return undefined;
  const sheet = {
    rowCount: rows.length,
    columns: columns.map(([title, cell]) => ({
      name: title,
      cell: (row: number) => cell(rows[row]) ?? null,
    })),
  };
  return { name, bytes: Buffer.concat([...csvFileChunks(sheet)]) };
}

function labelColumn(skill: string): Column<LabelledStudent> {
  return [
    skill,
    ({ judgements }) => judgements.flatMap((each) => (each.skill === skill ? Number(each.mastered) : []))[0],
  ];
}

function remarkColumns(titles: readonly string[] = []): Column<{ readonly remarks?: readonly string[] }>[] {
  return titles.map((title, at) => [title, ({ remarks }) => remarks?.[at]]);
}

function qMatrixColumns({ skills, items, remarks, listsSkills }: Grids["qmatrix"]): Column<Item>[] {
  // A remark such as a week's number would pass for a skill among columns of ticks, so a list stays a list.
  const needs: Column<Item>[] = listsSkills
    ? [
        [
          "skills",
          (item) => skills.flatMap((skill) => (item.skills.includes(skill) ? `${skill};` : [])).join(""),
        ],
      ]
    : skills.map((skill) => [skill, (item) => Number(item.skills.includes(skill))]);
  // One point is the default, and a column of ones and gaps would pass for a skill.
  const isWeighted = items.some(({ points = "1" }) => points.trim() !== "1");
  const details: Column<Item>[] = [
    ["text", ({ text }) => text],
    ["key", ({ key }) => key],
    ["points", ({ points }) => (isWeighted ? points : undefined)],
  ];
  const others = remarkColumns(remarks).map(([title, cell]): Column<Item> => {
    const countsTicks = !listsSkills && /^(totals?|sum|count)$/i.test(title);
    return [title, countsTicks ? (item) => item.skills.length : cell];
  });
  return [
    ["item", ({ name }) => name],
    ...needs,
    ...[...details, ...others].filter(([, cell]) => items.some(cell)),
  ];
}
