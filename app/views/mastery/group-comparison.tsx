import type { VNode } from "preact";
import { type Column, DataTable, numberColumn, textColumn } from "../parts/data-table.tsx";
import { Section } from "../parts/layout.tsx";
import { number, percent } from "../words.ts";
import { gridClass } from "./call-grid.tsx";
import type { CalledStudent } from "./class-summary.ts";

/** Students who sit together, such as a class or a section. */
export interface Cohort<Student = CalledStudent> {
  readonly name: string;
  readonly students: readonly Student[];
}

/** None, unless there are two to tell apart. */
export function cohortsOf<Student extends CalledStudent>(students: readonly Student[]): Cohort<Student>[] {
  const byName = new Map<string, Student[]>();
  for (const student of students) {
    const name = student.group ?? "No group";
    if (!byName.get(name)?.push(student)) byName.set(name, [student]);
  }
  const cohorts = [...byName].map(([name, members]) => ({ name, students: members }));
  return cohorts.length < 2
    ? []
    : cohorts.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
}

function masteredIn({ students }: Cohort, skill: number): { mastered: number; tested: number } {
  const calls = students.map(({ status }) => status[skill]).filter((call) => call !== "no evidence");
  return { mastered: calls.filter((call) => call === "mastered").length, tested: calls.length };
}

export function GroupComparison({
  skills,
  cohorts,
}: {
  skills: readonly string[];
  cohorts: readonly Cohort[];
}): VNode {
  const columns: Column<Cohort>[] = [
    textColumn("Group", ({ name }) => name),
    ...skills.map(
      (heading, skill): Column<Cohort> => ({
        heading,
        class: "skill",
        cell(cohort) {
          const { mastered, tested } = masteredIn(cohort, skill);
          if (tested === 0) return "–";
          return (
            <span class="call cell no-evidence">
              {percent(mastered / tested)} <small class="score">{`${mastered}/${tested}`}</small>
            </span>
          );
        },
      }),
    ),
    { ...numberColumn<Cohort>("Students", ({ students }) => students.length, number), class: "number total" },
  ];
  return (
    <Section
      id="by-group"
      title="Group by group"
      lead="How many of those tested have mastered each skill. Between small groups, a few students make a large difference."
    >
      <DataTable
        label="Group by group"
        class={`${gridClass(skills)} shares`}
        columns={columns}
        rows={cohorts}
      />
    </Section>
  );
}
