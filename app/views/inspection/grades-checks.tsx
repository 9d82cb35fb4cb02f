import { barY, dot, type PlotOptions, ruleY } from "@observablehq/plot";
import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import type { CategorySummary, GradeCount, GradesChecks } from "../../../shared/kinds/grades/checks.ts";
import { counted } from "../../../shared/tables/names.ts";
import { LargestDifferences } from "../grades-view.tsx";
import { BLUE } from "../palette.ts";
import { Chart } from "../parts/chart.tsx";
import { type Column, DataTable, numberColumn, textColumn } from "../parts/data-table.tsx";
import { type Fact, Section } from "../parts/layout.tsx";
import { fixed, percent } from "../words.ts";
import { StudentNames } from "./student-name.tsx";

export function gradesFacts({ exact, withinOneStep, withinRange, meanError, method }: GradesChecks): Fact[] {
  return [
    { label: "Exactly right", value: percent(exact), note: `held out, method ${method}` },
    { label: "Within one step", value: percent(withinOneStep), note: "of the scale" },
    { label: "Within the likely range", value: percent(withinRange), note: "it aims at 80% or more" },
    { label: "Mean error", value: fixed(meanError), note: "in points, or steps of a letter scale" },
  ];
}

const CATEGORY_COLUMNS: Column<CategorySummary>[] = [
  textColumn("Category", ({ name, columns }) =>
    columns.length > 1 ? `${name} (${counted(columns.length, "column")})` : name,
  ),
  {
    heading: "Mean mark",
    class: "number",
    cell: ({ mean, unit }) => `${fixed(mean, 1)}${unit === "percent" ? "%" : ""}`,
  },
  numberColumn(
    "Marks per student",
    ({ marksPerStudent }) => marksPerStudent,
    (value) => fixed(value, 1),
  ),
  numberColumn("Students without marks", ({ studentsWithoutMarks }) => studentsWithoutMarks, String),
  numberColumn("Correlation with the final grade", ({ correlation }) => correlation, fixed),
];

export function GradesChecksView({ checks }: { checks: GradesChecks }): VNode {
  const names = useContext(StudentNames);
  return (
    <>
      <p class="advice">{checks.advice}</p>
      <LargestDifferences
        students={checks.largestDifferences.map((student) => ({ ...student, name: names.get(student.id) }))}
        scale={checks.grades.map(({ grade }) => grade)}
      />
      <Section title="Spread of grades" lead="Bars count the grades given, and dots the grades predicted.">
        <Chart label="Students per grade, given and predicted" plot={spreadPlot(checks.grades)} />
      </Section>
      <Section title="Categories">
        <DataTable label="Categories" columns={CATEGORY_COLUMNS} rows={checks.categories} />
      </Section>
    </>
  );
}

const MAX_TICKS = 21;

function spreadPlot(grades: readonly GradeCount[]): PlotOptions {
  const domain = grades.map(({ grade }) => grade);
  const every = Math.ceil(domain.length / MAX_TICKS);
  return {
    width: domain.length > 12 ? 640 : 340,
    height: 220,
    marginTop: 26,
    marginBottom: 38,
    x: { type: "band", domain, ticks: domain.filter((_, index) => index % every === 0), label: "Grade" },
    y: { label: "Students", grid: true, ticks: 5 },
    marks: [
      barY(grades, { x: "grade", y: "given", fill: "#c3ccd6" }),
      dot(grades, { x: "grade", y: "predicted", fill: BLUE, r: every > 1 ? 2.5 : 4 }),
      ruleY([0]),
    ],
  };
}
