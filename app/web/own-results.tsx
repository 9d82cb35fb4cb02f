import type { VNode } from "preact";
import { dayOf } from "../views/words.ts";
import { datasetPath } from "./api.ts";
import { Problem, useLoaded } from "./requests.tsx";
import { ask, Results } from "./results.tsx";
import { Link } from "./route.tsx";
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
          You went back to these results under <Link to={{ dataset, view: "history" }}>History</Link>, so they
          may not match the latest files.
        </p>
      )}
      <Results key={release.number} replied={value} />
    </>
  );
}
