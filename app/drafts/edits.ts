import { nameKey, retypedKey } from "../../shared/tables/names.ts";
import { type Draft, EMPTY_GRIDS, type GridTable, isGridTable, joinItems } from "./draft.ts";
import type { Grids, Item, LabelledStudent } from "./schemas.ts";

/**
 * The teacher's work is a list of edits to the stored dataset. Each names what it touches, and makes it if it
 * is gone, so the list can be laid over a dataset that someone else has changed without losing either's work.
 */
const EDITS = {
  /** `wordings` are the items' texts in the export that the file replaces, which would otherwise go with it. */
  file(
    draft: Draft,
    { table, content, wordings = [] }: { table: string; content: File; wordings?: readonly ItemName[] },
  ): Draft {
    const files = { ...draft.files, [table]: { name: content.name, content } };
    if (wordings.length === 0) return { ...draft, files };
    const texts = new Map(wordings.map(({ name, text }) => [name, text]));
    const items = draft.qmatrix.items.map((item) => ({ ...item, text: item.text ?? texts.get(item.name) }));
    return { ...withItems(draft, items), files };
  },

  removeTable(draft: Draft, { table }: { table: string }): Draft {
    const { [table]: _, ...files } = draft.files;
    const emptied = { ...draft, files, ...(isGridTable(table) && { [table]: EMPTY_GRIDS[table] }) };
    return draft.courseSkills ? withSkillsInUse(emptied) : emptied;
  },

  grid(
    draft: Draft,
    { table, name, grid }: { table: GridTable; name: string; grid: Grids[GridTable] },
  ): Draft {
    const take = TAKE_IN[table] as (draft: Draft, grid: Grids[GridTable]) => Draft;
    return withSkillsInUse({ ...take(draft, grid), files: { ...draft.files, [table]: { name } } });
  },

  /** Without a value, the setting has its default again. */
  setting(draft: Draft, { name, value }: { name: string; value?: unknown }): Draft {
    const { [name]: _, ...others } = draft.settings;
    return { ...draft, settings: value === undefined ? others : { ...others, [name]: value } };
  },

  addItem: (draft: Draft, { item }: { item: ItemName }): Draft => withItem(draft, item, (row) => row),

  describeItem: (
    draft: Draft,
    { item, field, value }: { item: ItemName; field: ItemField; value: string },
  ): Draft => withItem(draft, item, (row) => ({ ...row, [field]: value || undefined })),

  tick: (draft: Draft, { item, skill, needed }: { item: ItemName; skill: string; needed: boolean }): Draft =>
    withSkillsInUse(
      withItem(draft, item, (row) => ({
        ...row,
        skills: [...row.skills.filter((name) => name !== skill), ...(needed ? [skill] : [])],
      })),
    ),

  /** Onto the name of another row, it makes one row of the two. */
  renameItem(draft: Draft, { item, to }: { item: ItemName; to: ItemName }): Draft {
    const twin = draft.qmatrix.items.find(({ name }) => name === to.name && name !== item.name);
    return withItem(twin ? EDITS.removeItem(draft, twin) : draft, item, (row) => ({
      ...row,
      ...to,
      skills: unique([...row.skills, ...(twin?.skills ?? [])]),
      key: twin?.key ?? row.key,
      points: twin?.points ?? row.points,
    }));
  },

  removeItem: (draft: Draft, { name }: { name: string }): Draft =>
    withItems(
      draft,
      draft.qmatrix.items.filter((item) => item.name !== name),
    ),

  addSkill: (draft: Draft, { skill }: { skill: string }): Draft => withSkills(draft, [skill]),

  /** Onto the name of another skill, it makes one skill of the two. */
  renameSkill: (draft: Draft, { skill, to }: { skill: string; to: string }): Draft =>
    mapSkills(draft, (name) => [name === skill ? to : name]),

  removeSkill: (draft: Draft, { skill }: { skill: string }): Draft =>
    mapSkills(draft, (name) => (name === skill ? [] : [name])),

  /** Without `mastered`, the student is not judged on the skill. */
  label(draft: Draft, { id, skill, mastered }: { id: string; skill: string; mastered?: boolean }): Draft {
    const students = upsert(
      draft.labels.students,
      (student) => student.id === id,
      (student = { id, judgements: [] }) => ({
        ...student,
        judgements: [
          ...student.judgements.filter((each) => each.skill !== skill),
          ...(mastered === undefined ? [] : [{ skill, mastered }]),
        ],
      }),
    );
    return withSkillsInUse({ ...draft, labels: { ...draft.labels, students } });
  },

  prerequisite(
    draft: Draft,
    { holds, skill, requires }: { skill: string; requires: string; holds: boolean },
  ): Draft {
    const others = draft.prerequisites.filter((pair) => pair.skill !== skill || pair.requires !== requires);
    return withSkillsInUse({ ...draft, prerequisites: holds ? [...others, { skill, requires }] : others });
  },
};

/** How a dropped file's grid joins the work so far. What the file is silent on stays. */
const TAKE_IN: { [Table in GridTable]: (draft: Draft, grid: Grids[Table]) => Draft } = {
  qmatrix(draft, dropped) {
    // One quiz's spelling of a skill must not rename it in the whole course.
    const inCourse = (skill: string): string[] => [
      draft.courseSkills?.find(({ name, isShared }) => isShared && retypedKey(name) === retypedKey(skill))
        ?.name ?? skill,
    ];
    const grid = mapSkills({ ...EMPTY_GRIDS, files: {}, qmatrix: dropped }, inCourse).qmatrix;
    const shown = grid.items.map(({ name, text }) => ({ name, title: name, text }));
    const items = joinItems(draft.qmatrix.items, shown).flatMap(
      ({ item: { name, text, key, points } }, at): Item[] => {
        const given = grid.items.at(at);
        if (given)
          return [
            { ...given, text: given.text ?? text, key: given.key ?? key, points: given.points ?? points },
          ];
        return key || points ? [{ name, text, key, points, skills: [] }] : [];
      },
    );
    const spelled = (skill: string): string =>
      grid.skills.find((name) => nameKey(name) === nameKey(skill)) ?? skill;
    return { ...mapSkills(draft, (skill) => [spelled(skill)]), qmatrix: { ...grid, items } };
  },

  labels(draft, grid) {
    const titles = unique([...(draft.labels.remarks ?? []), ...(grid.remarks ?? [])]);
    const students = new Map(draft.labels.students.map((student) => [student.id, student]));
    for (const { id, judgements, remarks } of grid.students) {
      const earlier = students.get(id);
      students.set(id, {
        id,
        judgements: lastPerSkill([...(earlier?.judgements ?? []), ...judgements]),
        remarks: titles.map(
          (title, at) => remarks?.[grid.remarks?.indexOf(title) ?? -1] || (earlier?.remarks?.[at] ?? ""),
        ),
      });
    }
    return { ...draft, labels: { remarks: titles, students: [...students.values()] } };
  },

  prerequisites: (draft, prerequisites) => ({ ...draft, prerequisites }),

  settings: (draft, grid) => ({ ...draft, settings: { ...draft.settings, ...grid } }),
};

export type ItemName = Pick<Item, "name" | "text">;
export type ItemField = "text" | "key" | "points";

type Edits = typeof EDITS;
export type Edit = { [Type in keyof Edits]: { type: Type } & Parameters<Edits[Type]>[1] }[keyof Edits];

export function applyEdit(draft: Draft, edit: Edit): Draft {
  return (EDITS[edit.type] as (draft: Draft, edit: Edit) => Draft)(draft, edit);
}

/** Typing in one field is one edit, however many keys it took. */
export function appendEdit(edits: readonly Edit[], edit: Edit): Edit[] {
  const field = fieldOf(edit);
  const last = edits.at(-1);
  return [...(field && last && field === fieldOf(last) ? edits.slice(0, -1) : edits), edit];
}

function fieldOf(edit: Edit): string | undefined {
  if (edit.type === "setting" && edit.name !== "columns") return `setting ${edit.name}`;
  return edit.type === "describeItem" ? `${edit.field} ${edit.item.name}` : undefined;
}

function unique(names: readonly string[]): string[] {
  return [...new Set(names)];
}

function lastPerSkill(judgements: LabelledStudent["judgements"]): LabelledStudent["judgements"] {
  return [...new Map(judgements.map((judgement) => [judgement.skill, judgement])).values()];
}

function upsert<Row>(
  rows: readonly Row[],
  isWanted: (row: Row) => boolean,
  change: (row?: Row) => Row,
): Row[] {
  const at = rows.findIndex(isWanted);
  return at === -1 ? [...rows, change()] : rows.with(at, change(rows[at]));
}

function withItems(draft: Draft, items: readonly Item[]): Draft {
  return { ...draft, qmatrix: { ...draft.qmatrix, items } };
}

function withItem(draft: Draft, { name, text }: ItemName, change: (item: Item) => Item): Draft {
  const isWanted = (item: Item): boolean => item.name === name;
  return withItems(
    draft,
    upsert(draft.qmatrix.items, isWanted, (item = { name, text, skills: [] }) => change(item)),
  );
}

function withSkills(draft: Draft, wanted: readonly string[]): Draft {
  const skills = unique([...draft.qmatrix.skills, ...wanted]);
  return skills.length === draft.qmatrix.skills.length
    ? draft
    : { ...draft, qmatrix: { ...draft.qmatrix, skills } };
}

/** A skill that anything speaks of has a column, where the teacher can see it, rename it or remove it. */
function withSkillsInUse(draft: Draft): Draft {
  return withSkills(draft, [
    ...(draft.courseSkills ?? []).flatMap(({ name, isShared }) => (isShared ? name : [])),
    ...draft.qmatrix.items.flatMap(({ skills }) => skills),
    ...draft.labels.students.flatMap(({ judgements }) => judgements.map(({ skill }) => skill)),
    ...draft.prerequisites.flatMap(({ skill, requires }) => [skill, requires]),
  ]);
}

/** Gives each skill a new name, or none, in every table that has it. */
export function mapSkills(draft: Draft, renamed: (skill: string) => string[]): Draft {
  const { qmatrix, labels, prerequisites } = draft;
  if (qmatrix.skills.every((skill) => renamed(skill)[0] === skill)) return draft;
  const all = (skills: readonly string[]): string[] => unique(skills.flatMap(renamed));
  const students = labels.students.map((student) => ({
    ...student,
    judgements: lastPerSkill(
      student.judgements.flatMap(({ skill, mastered }) =>
        all([skill]).map((name) => ({ skill: name, mastered })),
      ),
    ),
  }));
  return {
    ...draft,
    courseSkills: draft.courseSkills?.map((skill) => ({
      ...skill,
      name: renamed(skill.name)[0] ?? skill.name,
    })),
    qmatrix: {
      ...qmatrix,
      skills: all(qmatrix.skills),
      items: qmatrix.items.map((item) => ({ ...item, skills: all(item.skills) })),
    },
    labels: students.length === 0 ? labels : { ...labels, students },
    prerequisites:
      prerequisites.length === 0
        ? prerequisites
        : prerequisites.flatMap((pair) => {
            const [skill, requires] = all([pair.skill, pair.requires]);
            return requires === undefined ? [] : [{ skill, requires }];
          }),
  };
}
