import type { AdaptiveChecks, NetworkCheck } from "../../../shared/kinds/topic-bank/checks.ts";
import { counted, withCommas } from "../../../shared/tables/names.ts";
import { paragraphs, textTable } from "./table.ts";

const MAX_RELATED = 3;

export function adaptiveChecksText(checks: AdaptiveChecks): string {
  const { topics, itemCount, keyedItems, timedItems, difficultyNetwork, topicNetwork } = checks;
  const rows = topics.map(({ topic, items, related }) => {
    const closest = related.toSorted((a, b) => b.relatedness - a.relatedness).slice(0, MAX_RELATED);
    return [topic, ...items, closest.map((other) => `${other.topic} ${other.relatedness}`).join(", ")];
  });
  return paragraphs(
    `Items at each difficulty\n${textTable(["topic", "1", "2", "3", "4", "5", "most related to"], rows)}`,
    `Of ${counted(itemCount, "item")}, ${keyedItems} with a key and ${timedItems} with a normal time.`,
    `The difficulty network learned ${sourceText(difficultyNetwork)}.\n` +
      `The topic network learned ${sourceText(topicNetwork)}, ` +
      `and matches ${(100 * topicNetwork.heldOutAgreement).toFixed(1)}% of held-out ones.`,
  );
}

function sourceText({ labels, trajectories, choices }: NetworkCheck): string {
  return `${counted(choices, `${labels} choice`)} from ${withCommas(trajectories)} trajectories`;
}
