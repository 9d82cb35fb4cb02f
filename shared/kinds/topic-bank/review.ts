import { quoteList } from "../../contracts/errors.ts";
import type { Notice } from "../../contracts/files.ts";
import { sum } from "../../numerics/statistics.ts";
import { DIFFICULTY_COUNT, EASIEST } from "./bank.ts";
import type { AdaptiveChecks, NetworkCheck } from "./checks.ts";
import type { AdaptiveData, Choices } from "./prepare.ts";

export function adaptiveChecks(
  { bank, trajectories, decisions }: AdaptiveData,
  heldOutAgreement: number,
): AdaptiveChecks {
  const counts = bank.topics.map(() => new Array<number>(DIFFICULTY_COUNT).fill(0));
  for (const { topic, difficulty } of bank.items) counts[topic][difficulty - EASIEST]++;
  return {
    topics: bank.topics.map((name, index) => ({
      topic: name,
      items: counts[index],
      related: bank.related[index].map(({ topic, relatedness }) => ({
        topic: bank.topics[topic],
        relatedness,
      })),
    })),
    itemCount: bank.items.length,
    keyedItems: bank.items.filter(({ key }) => key !== undefined).length,
    timedItems: bank.items.filter(({ seconds }) => seconds !== undefined).length,
    difficultyNetwork: networkCheck(trajectories),
    topicNetwork: { ...networkCheck(decisions), heldOutAgreement },
  };
}

function networkCheck({ labels, groups }: Choices<readonly unknown[]>): NetworkCheck {
  return { labels, trajectories: groups.length, choices: sum(groups.map(({ length }) => length)) };
}

export function adaptiveNotices({ topics }: AdaptiveChecks, recommended: number): Notice[] {
  const notices: Notice[] = [];
  const short = topics.filter(({ items }) => sum(items) < recommended).map(({ topic }) => topic);
  if (short.length > 0) {
    const message = `Tests will run out of items on ${quoteList(short)}: each has fewer than the ${recommended} recommended.`;
    notices.push({ code: "short-topic", message });
  }
  const gapped = topics.filter(({ items }) => items.includes(0)).map(({ topic }) => topic);
  if (gapped.length > 0) {
    const message = `Some difficulty has no item in ${quoteList(gapped)}. The nearest one is asked instead.`;
    notices.push({ code: "missing-difficulty", message });
  }
  return notices;
}
