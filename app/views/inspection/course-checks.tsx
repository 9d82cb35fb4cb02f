import type { VNode } from "preact";
import type { CourseChecks, Estimate, Transition } from "../../../shared/kinds/mastery/course/checks.ts";
import { type Column, DataTable, numberColumn, textColumn } from "../parts/data-table.tsx";
import { type Fact, Section } from "../parts/layout.tsx";
import { fixed, number, percent } from "../words.ts";

type Quiz = CourseChecks["quizzes"][number];

export function courseFacts({ quizzes, transitions }: CourseChecks): Fact[] {
  const last = quizzes[quizzes.length - 1];
  const skills = new Set(transitions.map(({ skill }) => skill));
  return [
    { label: "Quizzes", value: number(quizzes.length), note: `the last is ${last.name}` },
    { label: "Skills tested", value: number(skills.size) },
  ];
}

function estimateColumn<Row>(
  heading: string,
  pick: (row: Row) => Estimate | null,
  format: (value: number) => string,
): Column<Row> {
  const cell = (row: Row): string => {
    const estimate = pick(row);
    return estimate ? `${format(estimate.value)} (${format(estimate.low)} to ${format(estimate.high)})` : "–";
  };
  return { heading, cell, class: "number", sortKey: (row) => pick(row)?.value };
}

export function CourseChecksView({ checks: { quizzes, transitions } }: { checks: CourseChecks }): VNode {
  return (
    <>
      <Section
        title="Quizzes"
        lead="Easiness says how much easier a quiz's new items are than the course's usual ones, in logits, with its 95% interval. It allows for what the students have learned."
      >
        <DataTable<Quiz>
          label="Quizzes"
          rows={quizzes}
          columns={[
            { heading: "Quiz", class: "unbroken", cell: ({ name }) => name },
            ...(quizzes.some(({ date }) => date)
              ? [{ heading: "Date", class: "unbroken", cell: ({ date }: Quiz) => date ?? "" }]
              : []),
            numberColumn("Students", ({ students }) => students, number),
            numberColumn("Items", ({ items }) => items, number),
            estimateColumn("Easiness", ({ easiness }) => easiness, fixed),
          ]}
        />
      </Section>
      <Section
        title="Shares mastered, and transitions"
        lead="With 95% intervals. Learned is the share of non-masters who have gained the skill since the previous quiz, and lost the share of masters who have lost it. Where a quiz did not test the skill, the figures follow from the other quizzes."
      >
        <DataTable<Transition>
          label="Shares mastered and transitions"
          rows={transitions}
          columns={[
            textColumn("Skill", ({ skill }) => skill),
            { heading: "Quiz", class: "unbroken", cell: ({ quiz }) => quiz },
            textColumn("Tested", ({ isTested }) => (isTested ? "yes" : "no")),
            estimateColumn("Mastered", ({ mastered }) => mastered, percent),
            estimateColumn("Learned", ({ gain }) => gain, percent),
            estimateColumn("Lost", ({ loss }) => loss, percent),
          ]}
        />
      </Section>
    </>
  );
}
