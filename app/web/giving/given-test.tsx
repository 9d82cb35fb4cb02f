import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { TestChange, TestView } from "../../../shared/pipeline/taking/schemas.ts";
import { Section } from "../../views/parts/layout.tsx";
import { datasetPath, download, fetchFile, fetchJson, jsonBody, send } from "../api.ts";
import { withByteOrderMark } from "../csv-file.ts";
import type { FollowedDataset } from "../followed-dataset.ts";
import { Problem, useAction, useLoaded, useRefresh } from "../requests.tsx";
import { Link } from "../route.tsx";
import { Progress, TypedAnswers } from "./answers.tsx";
import { Slips } from "./slips.tsx";
import { TestResults } from "./test-results.tsx";

const POLL_MILLISECONDS = 5000;

interface Props {
  readonly followed: FollowedDataset;
  readonly test: string;
  readonly onLeave: () => void;
}

export function GivenTest({ followed, test, onLeave }: Props): VNode {
  const { dataset, kind, release } = followed.inspection;
  const path = datasetPath(dataset, "tests", test);
  const [refreshes, refresh] = useRefresh();
  const { value: view, error: unseen, loading } = useLoaded(() => fetchJson<TestView>(path), [refreshes]);
  const { busy, error, run } = useAction();
  const [collections, setCollections] = useState(0);
  const [isHandingOut, setHandingOut] = useState(false);
  useEffect(() => {
    if (loading || !view?.isOpen) return undefined;
    const timer = setInterval(() => document.hidden || refresh(), POLL_MILLISECONDS);
    return () => clearInterval(timer);
  }, [loading, view]);
  // Until somebody has begun, handing out the codes is the next thing to do.
  useEffect(() => {
    if (view) setHandingOut(view.isOpen && view.students.every(({ answers }) => answers.length === 0));
  }, [view === undefined]);
  if (!view) return <Problem error={unseen} />;

  const count = (wanted: string): number => view.students.filter(({ state }) => state === wanted).length;
  const change = (request: TestChange): Promise<void> =>
    run(async () => {
      const body = jsonBody(request);
      const { isOpen, students } = await fetchJson<TestView>(`${path}/changes`, {
        method: "POST",
        body,
      }).finally(refresh);
      const collects = request.action === "collect" || (!isOpen && /close|accept/.test(request.action));
      if (!collects || !students.some(({ state }) => state === "finished")) return;
      setCollections(collections + 1);
      setHandingOut(false);
      // A bank places its students without a run.
      if (kind !== "adaptive") followed.expectRun();
    });
  function close(): void {
    const warning = `Not finished yet: ${count("started")}. Their answers are kept, but count only if you reopen the test and they finish. Close it?`;
    if (count("started") === 0 || confirm(warning)) void change({ action: "close" });
  }
  async function remove(): Promise<void> {
    if (!confirm("Remove this test with its links and attempts? Results that it gave stay.")) return;
    await send(path, { method: "DELETE" });
    onLeave();
  }
  const save = async (): Promise<void> =>
    download(withByteOrderMark(await fetchFile(`${view.title}.csv`, `${path}/responses`)));
  const button = (label: string, act: () => unknown, style?: string): VNode => (
    <button type="button" class={style} disabled={busy} onClick={act}>
      {label}
    </button>
  );
  const isCollected = collections > 0 || (!view.isOpen && count("finished") > 0);
  const lead = `${view.isOpen ? "Open" : "Closed"}. ${count("finished")} of ${view.students.length} have finished, and ${count("started")} more have started.`;
  return (
    <>
      <Section title={view.title} lead={lead}>
        <div class="actions">
          {view.isOpen
            ? button("Close the test", close, count("finished") > 0 ? "primary" : undefined)
            : button("Reopen", () => change({ action: "reopen" }))}
          {count("finished") > 0 && button("Update the results", () => change({ action: "collect" }))}
          {count("finished") > 0 && button("Download the answers", () => run(save))}
          {!view.isOpen && button("Remove", () => run(remove), "danger")}
          {button("All tests", onLeave, "quiet")}
        </div>
        <Problem error={error ?? unseen} />
        {isCollected && kind === "course" && !followed.busy && (
          <p>
            <Link to={{ dataset, view: "results" }}>See the course's results</Link>
          </p>
        )}
        {isCollected && kind !== "course" && release && !isHandingOut && (
          <p>
            <a href="#test-results">See the results below</a>
          </p>
        )}
        {/* Not a Disclosure, which always opens on paper. */}
        <details
          class="reveal"
          open={isHandingOut}
          onToggle={(event) => setHandingOut(event.currentTarget.open)}
        >
          <summary>Links and codes to hand out</summary>
          {isHandingOut && <Slips view={view} />}
        </details>
      </Section>
      <Progress view={view} busy={busy} change={change} />
      <TypedAnswers view={view} busy={busy} change={change} />
      {isCollected && kind !== "course" && release && !isHandingOut && (
        <TestResults key={`${release.number} ${collections}`} dataset={dataset} view={view} />
      )}
    </>
  );
}
