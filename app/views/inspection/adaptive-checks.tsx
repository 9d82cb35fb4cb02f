import type { VNode } from "preact";
import type {
  AdaptiveChecks,
  Imitation,
  NetworkCheck,
  TopicCheck,
} from "../../../shared/kinds/topic-bank/checks.ts";
import { type Column, DataTable, numberColumn, textColumn } from "../parts/data-table.tsx";
import { type Fact, Flag, Section } from "../parts/layout.tsx";
import { fixed, number, percent } from "../words.ts";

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

const VERDICTS: Readonly<Record<Imitation["closer"], string>> = {
  network: "Closer to the teacher than the rule",
  rule: "The rule is closer to the teacher",
  unclear: "Not yet clearly closer than the rule",
};

const IMITATION_COLUMNS: Column<NamedNetwork>[] = [
  numberColumn("Repeats", ({ imitation }) => imitation?.network, percent),
  numberColumn("The rule repeats", ({ imitation }) => imitation?.rule, percent),
  { heading: "Verdict", class: "prose", cell: ({ imitation }) => imitation && VERDICTS[imitation.closer] },
];

export function AdaptiveChecksView({ checks }: { checks: AdaptiveChecks }): VNode {
  return (
    <>
      <Section title="The bank" lead="Items per topic at each difficulty, from 1 to 5.">
        <DataTable label="Items by topic and difficulty" columns={TOPIC_COLUMNS} rows={checks.topics} />
      </Section>
      <NetworksView checks={checks} />
    </>
  );
}

export function NetworksView({ checks }: { checks: AdaptiveChecks }): VNode {
  const networks = [
    { ...checks.difficultyNetwork, name: "The next difficulty" },
    { ...checks.topicNetwork, name: "When a topic is finished" },
  ];
  const isTaught = networks.some(({ imitation }) => imitation);
  const lead = isTaught
    ? "Each share counts the teacher's choices that were repeated, for students whom the network had not seen."
    : "Rule-labelled choices come from a built-in rule, so agreement with them says nothing of teachers.";
  const columns = isTaught ? [...NETWORK_COLUMNS, ...IMITATION_COLUMNS] : NETWORK_COLUMNS;
  return (
    <Section title="The networks" lead={lead}>
      <DataTable label="The networks" columns={columns} rows={networks} />
    </Section>
  );
}
