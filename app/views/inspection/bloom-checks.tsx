import type { VNode } from "preact";
import { agreementOf } from "../../../shared/kinds/bloom/agreement.ts";
import type { BloomChecks, DoubtfulLabel, LevelSummary } from "../../../shared/kinds/bloom/checks.ts";
import { levelName } from "../bloom-view.tsx";
import { type Column, DataTable, numberColumn, textColumn } from "../parts/data-table.tsx";
import { type Fact, Section } from "../parts/layout.tsx";
import { chance, number, percent } from "../words.ts";

/** The measures are worked out from the confusion, which every stored release has. */
export function bloomFacts({ confusion, nearDuplicates, questions }: BloomChecks): Fact[] {
  const { accuracy, interval, noInformationRate } = agreementOf(confusion);
  return [
    {
      label: "Read as labelled",
      value: percent(accuracy),
      note: `held out; 95% interval ${interval.map((bound) => percent(bound)).join(" to ")}`,
    },
    {
      label: "No-information rate",
      value: percent(noInformationRate),
      note: "always giving the commonest level",
    },
    {
      label: "Near-duplicates",
      value: number(nearDuplicates),
      note: `of ${number(questions)}, held out together`,
    },
  ];
}

export function BloomChecksView({ checks: { levels, confusion, doubtful } }: { checks: BloomChecks }): VNode {
  const names = levels.map(({ name }) => name);
  const measures = agreementOf(confusion).levels;
  const levelColumn: Column<LevelSummary> = {
    heading: "Labelled as",
    class: "unbroken",
    cell: ({ level }) => levelName(names, level),
  };
  const levelColumns: Column<LevelSummary>[] = [
    levelColumn,
    numberColumn("Questions", ({ count }) => count, number),
    numberColumn("Recall", ({ recall }) => recall, percent),
    numberColumn("Precision", ({ level }) => measures[level - 1].precision, percent),
    numberColumn("F1", ({ level }) => measures[level - 1].f1, percent),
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
      <Section
        title="Levels"
        lead="Recall is the share of a level's held-out questions that the model gave that level. Precision is the share of the questions given a level that were labelled with it. F1 is their harmonic mean."
      >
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
