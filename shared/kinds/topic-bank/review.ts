import { quoteList } from "../../contracts/errors.ts";
import type { Notice } from "../../contracts/files.ts";
import { round, sum } from "../../numerics/statistics.ts";
import { DIFFICULTY_COUNT, EASIEST } from "./bank.ts";
import type { AdaptiveChecks, NetworkCheck } from "./checks.ts";
import { agreement, imitationOf, type Match } from "./imitation.ts";
import type { AdaptiveData, Choices } from "./prepare.ts";

export function adaptiveChecks(
  { bank, trajectories, decisions, recommended }: AdaptiveData,
  heldOut: { difficulty: readonly Match[]; topic: readonly Match[] },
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
    recommended,
    keyedItems: bank.items.filter(({ key }) => key !== undefined).length,
    timedItems: bank.items.filter(({ seconds }) => seconds !== undefined).length,
    difficultyNetwork: networkCheck(trajectories, heldOut.difficulty),
    topicNetwork: {
      ...networkCheck(decisions, heldOut.topic),
      heldOutAgreement: round(agreement(heldOut.topic), 4),
    },
  };
}

function networkCheck(
  { labels, groups }: Choices<readonly unknown[]>,
  heldOut: readonly Match[],
): NetworkCheck {
  return {
    labels,
    trajectories: groups.length,
    choices: sum(groups.map(({ length }) => length)),
    ...(labels === "teacher-labelled" && { imitation: imitationOf(heldOut) }),
  };
}

export function adaptiveNotices(
  { topics, difficultyNetwork, topicNetwork }: AdaptiveChecks,
  recommended: number,
): Notice[] {
  const networks = Object.entries({ trajectories: difficultyNetwork, decisions: topicNetwork });
  const notices: Notice[] = networks.flatMap(([table, { imitation }]) => {
    if (!imitation || imitation.closer === "network") return [];
    const [network, rule] = [imitation.network, imitation.rule].map((share) => `${Math.round(100 * share)}%`);
    const message = `The network repeats ${network} of the held-out choices in ${table}, and the built-in rule ${rule}, so it has not been shown to do better. Add choices, or remove the file to use the rule.`;
    return { code: "rule-not-beaten", message };
  });
  const short = topics.filter(({ items }) => sum(items) < recommended).map(({ topic }) => topic);
  if (short.length > 0) {
    const message = `Tests will run out of items on ${quoteList(short)}: each has fewer than the ${recommended} recommended.`;
    notices.push({ code: "short-topic", message });
  }
  const gapped = topics.filter(({ items }) => items.includes(0)).map(({ topic }) => topic);
  if (gapped.length > 0) {
    const message = `At least one difficulty has no item in ${quoteList(gapped)}. The nearest one is asked instead.`;
    notices.push({ code: "missing-difficulty", message });
  }
  return notices;
}
