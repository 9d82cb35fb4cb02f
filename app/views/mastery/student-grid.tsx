import type { VNode } from "preact";
import { type Column, DataTable } from "../parts/data-table.tsx";
import { Section } from "../parts/layout.tsx";
import { useSearch } from "../parts/search.tsx";
import { nameOf } from "../words.ts";
import { CallCell, CallLegend } from "./calls.tsx";
import type { CalledStudent, ReportItem } from "./class-summary.ts";
import { fraction, scoreOf, shareOf } from "./scores.ts";
import { StudentLink } from "./student-links.tsx";

/** Past this many skills the headings turn on their side and cells drop the chance, to fit a page. */
export const MAX_ROOMY_SKILLS = 6;

export function gridClass(skills: readonly string[]): string {
  return skills.length > MAX_ROOMY_SKILLS ? "grid dense" : "grid";
}

interface Props {
  readonly skills: readonly string[];
  readonly items: readonly ReportItem[];
  readonly students: readonly CalledStudent[];
}

export function StudentGrid({ skills, items, students }: Props): VNode {
  const { found, field } = useSearch("Find a student", students, ({ id, name = "" }) => `${name} ${id}`);
  const hasGroups = students.some(({ group }) => group !== students[0].group);
  const total: Column<CalledStudent> = {
    heading: "Score",
    class: "number total",
    cell: (student) => fraction(scoreOf(student, items)) || "–",
    sortKey: (student) => shareOf(scoreOf(student, items)),
  };
  const columns: Column<CalledStudent>[] = [
    {
      heading: "Student",
      cell: (student) => (
        <span class="who">
          <StudentLink student={student} /> {hasGroups && <small>{student.group}</small>}
        </span>
      ),
      sortKey: nameOf,
    },
    ...skills.map(
      (heading, skill): Column<CalledStudent> => ({
        heading,
        class: "skill",
        cell: (student) => (
          <CallCell
            call={student.status[skill]}
            mastery={student.mastery[skill]}
            score={scoreOf(student, items, skill)}
          />
        ),
        sortKey: ({ status, mastery }) => (status[skill] === "no evidence" ? null : mastery[skill]),
      }),
    ),
    ...(items.length > 0 ? [total] : []),
  ];
  return (
    <Section
      id="students"
      title="Students by skill"
      lead={
        <>
          Beside each call stand the points earned on that skill's items
          {skills.length <= MAX_ROOMY_SKILLS && <span class="picture-note">, and the chance of mastery</span>}
          .{" "}
          {items.some((item) => item.skills.length > 1) &&
            "A low score can go with mastery, where the missed items needed another skill too. "}
          A name opens that student's page.
        </>
      }
    >
      <div class="toolbar">
        <CallLegend />
        {field}
      </div>
      <DataTable label="Students by skill" class={gridClass(skills)} columns={columns} rows={found} />
    </Section>
  );
}
