import type { VNode } from "preact";
import { type Column, DataTable, numberColumn } from "../parts/data-table.tsx";
import { Section } from "../parts/layout.tsx";
import { useSearch } from "../parts/search.tsx";
import { CallCell, CallLegend } from "./calls.tsx";
import { type CalledStudent, skillsCalled } from "./class-summary.ts";
import { StudentLink } from "./student-links.tsx";

/** Past this many skills the headings turn on their side and cells keep only the symbol, to fit a page. */
export const MAX_ROOMY_SKILLS = 7;

interface Props {
  readonly skills: readonly string[];
  readonly students: readonly CalledStudent[];
}

export function StudentGrid({ skills, students }: Props): VNode {
  const { found, field } = useSearch("Find a student", students, ({ id }) => id);
  const columns: Column<CalledStudent>[] = [
    { heading: "Student", cell: (student) => <StudentLink student={student} />, sortKey: ({ id }) => id },
    ...skills.map(
      (heading, skill): Column<CalledStudent> => ({
        heading,
        class: "skill",
        cell: ({ calls, mastery }) => <CallCell call={calls[skill]} mastery={mastery[skill]} />,
        sortKey: ({ evidence, mastery }) => (evidence[skill] === 0 ? null : mastery[skill]),
      }),
    ),
    {
      ...numberColumn(
        "Mastered",
        (student: CalledStudent) => skillsCalled(student, "mastered").length,
        (count) => `${count} of ${skills.length}`,
      ),
      class: "number total",
    },
  ];
  return (
    <Section
      id="students"
      title="Students by skill"
      lead="How likely each student is to have mastered each skill. A name opens that student's report."
    >
      <div class="toolbar">
        <CallLegend />
        {field}
      </div>
      <DataTable
        label="Students by skill"
        class={skills.length > MAX_ROOMY_SKILLS ? "grid dense" : "grid"}
        columns={columns}
        rows={found}
      />
    </Section>
  );
}
