import type { VNode } from "preact";
import type { AlikePair, Misfit, StudentChecks } from "../../../shared/kinds/mastery/checks/checks.ts";
import { counted } from "../../../shared/tables/names.ts";
import { type Column, DataTable, numberColumn } from "../parts/data-table.tsx";
import { Section } from "../parts/layout.tsx";
import { fixed, pValue } from "../words.ts";
import { STUDENT_COLUMN, StudentName } from "./student-name.tsx";

const MISFIT_COLUMNS: Column<Misfit>[] = [
  STUDENT_COLUMN,
  numberColumn("Person fit (lz)", ({ lz }) => lz, fixed),
  numberColumn("p", ({ p }) => p, pValue),
];

const ALIKE_COLUMNS: Column<AlikePair>[] = [
  {
    heading: "Students",
    cell: ({ ids }) => (
      <>
        <StudentName id={ids[0]} /> and <StudentName id={ids[1]} />
      </>
    ),
  },
  numberColumn("Items both answered", ({ answered }) => answered, String),
  numberColumn("Same answers", ({ same }) => same, String),
  numberColumn("Same wrong answers", ({ sameWrong }) => sameWrong, String),
];

export function StudentsView({ checks: { misfitCount, misfits, alike } }: { checks: StudentChecks }): VNode {
  return (
    <Section
      id="students"
      title="Unusual answers"
      lead={`The answers of ${counted(misfitCount, "student")} fit no set of skills well, as when someone answers at random. By chance alone, up to 1 student in 100 is listed.`}
    >
      {misfits.length > 0 && (
        <DataTable
          label="Students who fit no profile"
          columns={MISFIT_COLUMNS}
          rows={misfits}
          firstRows={10}
        />
      )}
      {alike.length > 0 && (
        <>
          <h3>More alike than chance explains</h3>
          <p class="note">A reason to look at the papers, and no proof of copying.</p>
          <DataTable label="Students with alike answers" columns={ALIKE_COLUMNS} rows={alike} />
        </>
      )}
    </Section>
  );
}
