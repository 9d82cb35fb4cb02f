import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { nameKey } from "../../../shared/tables/names.ts";
import { number } from "../words.ts";
import { type Column, DataTable, numberColumn, textColumn } from "./data-table.tsx";
import { Section } from "./layout.tsx";
import { useMedium } from "./medium.tsx";

/** Students who sit together, such as a class or a section. */
export interface Cohort<Student> {
  readonly name: string;
  readonly students: readonly Student[];
}

interface Member {
  readonly id: string;
  readonly group?: string;
}

/** By name. As in the checks, case and spacing do not make another group. */
export function cohortsOf<Student extends Member>(students: readonly Student[]): Cohort<Student>[] {
  const cohorts = new Map<string, { name: string; students: Student[] }>();
  for (const student of students) {
    const name = student.group ?? "No group";
    const key = nameKey(name);
    const cohort = cohorts.get(key) ?? { name, students: [] };
    cohort.students.push(student);
    cohorts.set(key, cohort);
  }
  return [...cohorts.values()].sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
}

/** The students of the chosen group, and the control that chooses. On paper it says whose report this is. */
export function useGroup<Student extends Member>(
  everyone: readonly Student[],
): { students: readonly Student[]; cohorts: readonly Cohort<Student>[]; choice: VNode | null } {
  const cohorts = useMemo(() => {
    const found = cohortsOf(everyone);
    return found.length < 2 ? [] : found;
  }, [everyone]);
  const [group, setGroup] = useState("");
  const medium = useMedium();
  const students = cohorts.find(({ name }) => name === group)?.students ?? everyone;
  if (cohorts.length === 0 || medium !== "screen")
    return { students, cohorts, choice: students === everyone ? null : <h2>{group} only</h2> };
  const choice = (
    <label class="toolbar choice">
      Group
      <select value={group} onChange={(event) => setGroup(event.currentTarget.value)}>
        <option value="">All groups</option>
        {cohorts.map(({ name }) => (
          <option value={name}>{name}</option>
        ))}
      </select>
    </label>
  );
  return { students, cohorts, choice };
}

interface Props<Student> {
  readonly cohorts: readonly Cohort<Student>[];
  /** What the columns show. */
  readonly lead: string;
  readonly columns: readonly Column<Cohort<Student>>[];
  readonly class?: string;
}

export function GroupTable<Student>({ cohorts, lead, columns, class: style }: Props<Student>): VNode | null {
  if (cohorts.length === 0) return null;
  const size = numberColumn<Cohort<Student>>("Students", ({ students }) => students.length, number);
  return (
    <Section
      id="by-group"
      title="Group by group"
      lead={`${lead} Between small groups, a few students make a large difference.`}
    >
      <DataTable
        label="Group by group"
        class={style}
        columns={[
          textColumn<Cohort<Student>>("Group", ({ name }) => name),
          ...columns,
          { ...size, class: "number total" },
        ]}
        rows={cohorts}
      />
    </Section>
  );
}
