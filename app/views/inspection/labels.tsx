import type { VNode } from "preact";
import type {
  DoubtedLabel,
  LabelChecks,
  StudentToLabel,
} from "../../../shared/kinds/mastery/checks/checks.ts";
import { counted } from "../../../shared/tables/names.ts";
import { type Column, DataTable, numberColumn, textColumn } from "../parts/data-table.tsx";
import { Section } from "../parts/layout.tsx";
import { chance, listed } from "../words.ts";
import { STUDENT_COLUMN } from "./student-name.tsx";

const DOUBT_COLUMNS: Column<DoubtedLabel>[] = [
  STUDENT_COLUMN,
  textColumn("Skill", ({ skill }) => skill),
  textColumn("The label says", ({ mastered }) => (mastered ? "mastered" : "not yet")),
  numberColumn("Chance it is wrong", ({ doubt }) => doubt, chance),
];

const NEXT_COLUMNS: Column<StudentToLabel>[] = [
  STUDENT_COLUMN,
  { heading: "Skills to judge", class: "prose", cell: ({ skills }) => listed(skills) },
];

export function LabelsView({ checks }: { checks: LabelChecks }): VNode {
  const { labelledStudents, doubtedCount, doubted, labelNext } = checks;
  const lead =
    labelledStudents === 0
      ? "No student is labelled. Labels are your own judgements of who has mastered what, and are optional."
      : `${counted(labelledStudents, "student")} labelled, with ${counted(doubtedCount, "label")} more likely wrong than right.`;
  return (
    <Section id="labels" title="Labels" lead={lead}>
      {doubted.length > 0 && (
        <>
          <h3>Labels that look wrong</h3>
          <DataTable label="Labels that look wrong" columns={DOUBT_COLUMNS} rows={doubted} />
        </>
      )}
      {labelNext.length > 0 && (
        <>
          <h3>Whom it would help most to label next</h3>
          <DataTable label="Students to label next" columns={NEXT_COLUMNS} rows={labelNext} />
        </>
      )}
    </Section>
  );
}
