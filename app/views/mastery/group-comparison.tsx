import type { VNode } from "preact";
import type { Column } from "../parts/data-table.tsx";
import { type Cohort, GroupTable } from "../parts/groups.tsx";
import { percent } from "../words.ts";
import { gridClass } from "./call-grid.tsx";
import type { CalledStudent } from "./class-summary.ts";

function masteredIn(
  { students }: Cohort<CalledStudent>,
  skill: number,
): { mastered: number; tested: number } {
  const calls = students.map(({ status }) => status[skill]).filter((call) => call !== "no evidence");
  return { mastered: calls.filter((call) => call === "mastered").length, tested: calls.length };
}

export function GroupComparison({
  skills,
  cohorts,
}: {
  skills: readonly string[];
  cohorts: readonly Cohort<CalledStudent>[];
}): VNode {
  const columns = skills.map(
    (heading, skill): Column<Cohort<CalledStudent>> => ({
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
  );
  return (
    <GroupTable
      cohorts={cohorts}
      columns={columns}
      class={`${gridClass(skills)} shares`}
      lead="How many of those tested have mastered each skill."
    />
  );
}
