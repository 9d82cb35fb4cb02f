import type { VNode } from "preact";
import type { PrerequisiteCheck } from "../../../shared/kinds/mastery/checks/checks.ts";
import { type Column, DataTable, numberColumn, textColumn } from "../parts/data-table.tsx";
import { Flag, Section } from "../parts/layout.tsx";
import { percent, pValue } from "../words.ts";

const COLUMNS: Column<PrerequisiteCheck>[] = [
  textColumn("Skill", ({ skill }) => skill),
  textColumn("Requires", ({ requires }) => requires),
  numberColumn("Have it without", ({ shareWithout }) => shareWithout, percent),
  numberColumn("p", ({ p }) => p, pValue),
  { heading: "Contradicted", cell: ({ contradicted }) => (contradicted ? <Flag>yes</Flag> : "no") },
];

export function PrerequisitesView({ checks }: { checks: readonly PrerequisiteCheck[] }): VNode {
  return (
    <Section
      id="prerequisites"
      title="Prerequisites"
      lead="How many students seem to have a skill without its prerequisite, when the model allows that. A pair is contradicted when at least 5% of students break it, and chance cannot explain that."
    >
      <DataTable label="Prerequisites" columns={COLUMNS} rows={checks} />
    </Section>
  );
}
