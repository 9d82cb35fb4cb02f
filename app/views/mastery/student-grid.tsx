import type { VNode } from "preact";
import type { Column } from "../parts/data-table.tsx";
import { Section } from "../parts/layout.tsx";
import { CallGrid, MAX_ROOMY_SKILLS } from "./call-grid.tsx";
import type { CalledStudent, ReportItem } from "./class-summary.ts";
import { fraction, scoreOf, shareOf } from "./scores.ts";

interface Props {
  readonly skills: readonly string[];
  readonly items: readonly ReportItem[];
  readonly students: readonly CalledStudent[];
}

export function StudentGrid({ skills, items, students }: Props): VNode {
  const total: Column<CalledStudent> = {
    heading: "Score",
    class: "number total",
    cell: (student) => fraction(scoreOf(student, items)) || "–",
    sortKey: (student) => shareOf(scoreOf(student, items)),
  };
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
          <span class="screen-only">A name opens that student's page.</span>
        </>
      }
    >
      <CallGrid
        skills={skills}
        students={students}
        showsGroups={students.some(({ group }) => group !== students[0].group)}
        score={(student, skill) => scoreOf(student, items, skill)}
        after={items.length > 0 ? [total] : []}
      />
    </Section>
  );
}
