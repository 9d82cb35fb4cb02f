import type { VNode } from "preact";
import { dayOf } from "../views/words.ts";
import { datasetPath } from "./api.ts";
import { Problem, useLoaded } from "./requests.tsx";
import { ask, Results } from "./results.tsx";
import type { PanelProps } from "./tabs.tsx";

/** The live release's own students. While a run is on its way, the results that it will replace are not shown. */
export function OwnResults({ followed: { inspection, busy } }: PanelProps): VNode | null {
  const { dataset, release } = inspection;
  const { value, error } = useLoaded(async () => {
    if (!release) return undefined;
    const call = { query: { detail: true, release: release.number } };
    return ask(datasetPath(dataset, "results"), call, { date: dayOf(new Date(release.createdAt)) });
  }, [release?.number]);
  if (busy || !release) return null;
  if (error) return <Problem error={error} />;
  if (value?.reply.release !== release.number) return <p class="note">Loading…</p>;
  return (
    <>
      {release.restores && (
        <p class="notices banners">
          These are earlier results, which you went back to. Edit holds the latest files.
        </p>
      )}
      <Results key={release.number} replied={value} />
    </>
  );
}
