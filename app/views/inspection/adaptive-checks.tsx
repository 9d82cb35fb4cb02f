import type { VNode } from "preact";
import type { AdaptiveChecks, NetworkCheck, TopicCheck } from "../../../shared/kinds/topic-bank/checks.ts";
import { type Column, DataTable, numberColumn, textColumn } from "../parts/data-table.tsx";
import { type Fact, Flag, Section } from "../parts/layout.tsx";
import { fixed, number } from "../words.ts";

export function adaptiveFacts({ itemCount, keyedItems, timedItems, topicNetwork }: AdaptiveChecks): Fact[] {
  return [
    {
      label: "Items with a key",
      value: number(keyedItems),
      note: `of ${number(itemCount)}, scored on the server`,
    },
    { label: "Items with a normal time", value: number(timedItems), note: `of ${number(itemCount)}` },
    {
      label: "Topic decisions matched",
      value: `${fixed(100 * topicNetwork.heldOutAgreement, 1)}%`,
      note: `held out, ${topicNetwork.labels}`,
    },
  ];
}

const TOPIC_COLUMNS: Column<TopicCheck>[] = [
  textColumn("Topic", ({ topic }) => topic),
  ...[1, 2, 3, 4, 5].map(
    (difficulty): Column<TopicCheck> => ({
      heading: String(difficulty),
      class: "number",
      cell: ({ items }) => items[difficulty - 1] || <Flag>0</Flag>,
    }),
  ),
  {
    heading: "Related topics",
    class: "prose",
    cell: ({ related }) =>
      related.map(({ topic, relatedness }) => `${topic} (${fixed(relatedness)})`).join(", "),
  },
];

type NamedNetwork = NetworkCheck & { readonly name: string };

const NETWORK_COLUMNS: Column<NamedNetwork>[] = [
  textColumn("Decides", ({ name }) => name),
  textColumn("Learned from", ({ labels }) => `${labels} choices`),
  numberColumn("Trajectories", ({ trajectories }) => trajectories, number),
  numberColumn("Choices", ({ choices }) => choices, number),
];

export function AdaptiveChecksView({ checks }: { checks: AdaptiveChecks }): VNode {
  const networks = [
    { ...checks.difficultyNetwork, name: "The next difficulty" },
    { ...checks.topicNetwork, name: "When a topic is finished" },
  ];
  return (
    <>
      <Section title="The bank" lead="Items per topic at each difficulty, from 1 to 5.">
        <DataTable label="Items by topic and difficulty" columns={TOPIC_COLUMNS} rows={checks.topics} />
      </Section>
      <Section
        title="The networks"
        lead="Rule-labelled choices come from a built-in rule, so agreement with them says nothing of teachers."
      >
        <DataTable label="The networks" columns={NETWORK_COLUMNS} rows={networks} />
      </Section>
    </>
  );
}
