import { useEffect, useState } from "preact/hooks";
import type { AdaptiveChecks } from "../../../shared/kinds/topic-bank/checks.ts";
import { USUAL_TOPIC_ITEMS } from "../../../shared/kinds/topic-bank/settings.ts";
import type { Choice, Setting } from "../../../shared/kinds/topic-bank/situations.ts";
import { mean, sum } from "../../../shared/numerics/statistics.ts";

/** The teacher's choices that are not saved yet, with what fixes the situations that they answer. */
export interface Sitting {
  readonly setting: Setting;
  readonly choices: readonly Choice[];
}

export function newSitting({ topics, timedItems, recommended = USUAL_TOPIC_ITEMS }: AdaptiveChecks): Sitting {
  const relatedness = mean(topics.map(({ related }) => sum(related.map((other) => other.relatedness))));
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  return { setting: { seed, recommended, isTimed: timedItems > 0, relatedness }, choices: [] };
}

/** A sitting takes a quarter of an hour, so the browser keeps it through a reload. */
export function useSitting(dataset: string, checks: AdaptiveChecks): [Sitting, (sitting: Sitting) => void] {
  const key = `skillscope-choices/${dataset}`;
  const [sitting, setSitting] = useState<Sitting>(
    () => JSON.parse(localStorage.getItem(key) ?? "null") ?? newSitting(checks),
  );
  useEffect(() => {
    const events = new AbortController();
    // Another tab has gone on with the same sitting, or has saved it.
    addEventListener(
      "storage",
      (event) => event.key === key && setSitting(JSON.parse(event.newValue ?? "null") ?? newSitting(checks)),
      events,
    );
    return () => events.abort();
  }, [key]);
  function keep(next: Sitting): void {
    setSitting(next);
    if (next.choices.length > 0) localStorage.setItem(key, JSON.stringify(next));
    else localStorage.removeItem(key);
  }
  return [sitting, keep];
}
