import type { VNode } from "preact";
import { type Column, DataTable } from "../parts/data-table.tsx";
import { useSearch } from "../parts/search.tsx";
import { nameOf } from "../words.ts";
import { CallCell, CallLegend } from "./calls.tsx";
import type { CalledStudent } from "./class-summary.ts";
import type { Score } from "./scores.ts";
import { StudentLink } from "./student-links.tsx";

/** Past this many skills the headings turn on their side and cells drop the chance, to fit a page. */
export const MAX_ROOMY_SKILLS = 6;

export function gridClass(skills: readonly string[]): string {
  return skills.length > MAX_ROOMY_SKILLS ? "grid dense" : "grid";
}

interface Props<Student> {
  readonly skills: readonly string[];
  readonly students: readonly Student[];
  readonly showsGroups: boolean;
  readonly score: (student: Student, skill: number) => Score;
  /** The columns after the skills. */
  readonly after: readonly Column<Student>[];
}

/** Students by skill, with a legend and a search. */
export function CallGrid<Student extends CalledStudent>({
  skills,
  students,
  showsGroups,
  score,
  after,
}: Props<Student>): VNode {
  const { found, field } = useSearch("Find a student", students, ({ id, name = "" }) => `${name} ${id}`);
  const columns: Column<Student>[] = [
    {
      heading: "Student",
      cell: (student) => (
        <span class="who">
          <StudentLink student={student} /> {showsGroups && <small>{student.group}</small>}
        </span>
      ),
      sortKey: nameOf,
    },
    ...skills.map(
      (heading, skill): Column<Student> => ({
        heading,
        class: "skill",
        cell: (student) => (
          <CallCell
            call={student.status[skill]}
            mastery={student.mastery[skill]}
            score={score(student, skill)}
          />
        ),
        sortKey: ({ status, mastery }) => (status[skill] === "no evidence" ? null : mastery[skill]),
      }),
    ),
    ...after,
  ];
  return (
    <>
      <div class="toolbar">
        <CallLegend />
        {field}
      </div>
      <DataTable label="Students by skill" class={gridClass(skills)} columns={columns} rows={found} />
    </>
  );
}
