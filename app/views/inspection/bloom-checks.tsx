import type { VNode } from "preact";
import type { BloomChecks, DoubtfulLabel, LevelSummary } from "../../../shared/kinds/bloom/checks.ts";
import { levelName } from "../bloom-view.tsx";
import { type Column, DataTable, numberColumn, textColumn } from "../parts/data-table.tsx";
import { type Fact, Section } from "../parts/layout.tsx";
import { chance, number, percent } from "../words.ts";

export function bloomFacts({ accuracy, nearDuplicates, questions }: BloomChecks): Fact[] {
  return [
    { label: "Read as labelled", value: percent(accuracy), note: "each question held out" },
    {
      label: "Near-duplicates",
      value: number(nearDuplicates),
      note: `of ${number(questions)}, held out together`,
    },
  ];
}

export function BloomChecksView({ checks: { levels, confusion, doubtful } }: { checks: BloomChecks }): VNode {
  const names = levels.map(({ name }) => name);
  const levelColumn: Column<LevelSummary> = {
    heading: "Labelled as",
    class: "unbroken",
    cell: ({ level }) => levelName(names, level),
  };
  const levelColumns: Column<LevelSummary>[] = [
    levelColumn,
    numberColumn("Questions", ({ count }) => count, number),
    numberColumn("Read as labelled", ({ recall }) => recall, percent),
    { heading: "Telling words", class: "prose", cell: ({ words }) => words.join(", ") },
  ];
  const readAs = levels.map(
    ({ level: read }): Column<LevelSummary> => ({
      heading: levelName(names, read),
      class: "number",
      cell: ({ level }) => {
        const count = confusion[level - 1][read - 1];
        return level === read ? <mark>{count}</mark> : count || "·";
      },
    }),
  );
  return (
    <>
      <Section title="Levels">
        <DataTable label="Levels" columns={levelColumns} rows={levels} />
      </Section>
      <Section
        title="Which levels get confused"
        lead="Each row counts how the questions with that label were read."
      >
        <DataTable
          label="Labelled levels against predicted levels"
          columns={[levelColumn, ...readAs]}
          rows={levels}
        />
      </Section>
      <DoubtfulLabels doubtful={doubtful} names={names} />
    </>
  );
}

function DoubtfulLabels({ doubtful, names }: { doubtful: readonly DoubtfulLabel[]; names: string[] }): VNode {
  const doubtColumns: Column<DoubtfulLabel>[] = [
    textColumn("Id", ({ id }) => id),
    { heading: "Question", class: "prose", cell: ({ text }) => text },
    textColumn("Labelled as", ({ labelled }) => levelName(names, labelled), "unbroken"),
    textColumn("Reads as", ({ predicted }) => levelName(names, predicted), "unbroken"),
    numberColumn("Chance", ({ confidence }) => confidence, chance),
  ];
  return (
    <Section title="Labels that look wrong" lead={doubtful.length === 0 && "None."}>
      {doubtful.length > 0 && (
        <DataTable label="Labels that look wrong" columns={doubtColumns} rows={doubtful} />
      )}
    </Section>
  );
}
