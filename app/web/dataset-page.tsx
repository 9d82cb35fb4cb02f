import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Inspection } from "../../shared/pipeline/inspection.ts";
import { inspectionFile } from "../reports/inspection-file.tsx";
import { describeRelease, InspectionView } from "../views/inspection/inspection-view.tsx";
import { Masthead } from "../views/parts/layout.tsx";
import { AdaptiveTest } from "./adaptive-test.tsx";
import { datasetPath, download } from "./api.ts";
import { sampleOf } from "./examples.tsx";
import { FilesPanel } from "./files/files-panel.tsx";
import { type FollowedDataset, useFollowedDataset } from "./followed-dataset.ts";
import { KIND_WORDS } from "./kind-words.ts";
import { ReleasesPanel } from "./releases-panel.tsx";
import { type Offer, ReplyPanel } from "./reply-panel.tsx";
import { Problem } from "./requests.tsx";
import { Link } from "./route.tsx";
import { RunProgress } from "./run-progress.tsx";

function tabsOf({ release }: Inspection): Record<string, string> {
  if (!release) return { files: "Files" };
  const tests = release.kind === "mastery" || release.kind === "adaptive";
  const test: Record<string, string> = tests ? { test: "Take a test" } : {};
  return {
    ...(release.kind === "adaptive" && test),
    answer: KIND_WORDS[release.kind].action,
    ...test,
    checks: "Checks",
    files: "Files",
    releases: "Releases",
  };
}

/** The dataset's own students are usually the first that a teacher wants diagnosed. */
function offersOf({ dataset, files }: Inspection): Offer[] {
  const own = files.filter(({ table }) => table === "responses");
  const label = "Diagnose the class that it was trained on";
  return [
    ...sampleOf(dataset),
    ...own.map(({ name }) => ({ label, name, path: datasetPath(dataset, "files", name) })),
  ];
}

export function DatasetPage({ dataset, view }: { dataset: string; view?: string }): VNode {
  const { followed, error } = useFollowedDataset(dataset);
  const { kind, release } = followed?.inspection ?? {};
  return (
    <>
      <Masthead
        eyebrow={kind ? KIND_WORDS[kind].name : "Dataset"}
        title={dataset}
        note={release ? describeRelease(release) : undefined}
      />
      <Problem error={error} />
      {followed && <Panels followed={followed} view={view} />}
    </>
  );
}

function Panels({ followed, view }: { followed: FollowedDataset; view?: string }): VNode {
  const { inspection } = followed;
  const { dataset, release } = inspection;
  const tabs = tabsOf(inspection);
  const open = view !== undefined && Object.hasOwn(tabs, view) ? view : Object.keys(tabs)[0];
  // Unsaved files, a class's results and a test under way outlast a look at another tab.
  return (
    <>
      <nav class="tabs" aria-label="This dataset">
        {Object.entries(tabs).map(([tab, title]) => (
          <Link to={{ dataset, view: tab }} current={tab === open}>
            {title}
          </Link>
        ))}
      </nav>
      {open !== "files" && <RunProgress followed={followed} />}
      <div hidden={open !== "files"}>
        <FilesPanel followed={followed} />
      </div>
      <div hidden={open !== "answer"}>
        {release && <ReplyPanel kind={release.kind} dataset={dataset} offers={offersOf(inspection)} />}
      </div>
      <div hidden={open !== "test"}>{tabs.test && <AdaptiveTest dataset={dataset} />}</div>
      {open === "checks" && <Checks inspection={inspection} />}
      {open === "releases" && <ReleasesPanel followed={followed} />}
    </>
  );
}

function Checks({ inspection }: { inspection: Inspection }): VNode {
  // Drawn once per release, not at every poll.
  const view = useMemo(() => <InspectionView inspection={inspection} />, [inspection.release?.number]);
  const save = (): void =>
    download(new File([inspectionFile(inspection, document)], `${inspection.dataset}-checks.html`));
  return (
    <>
      <div class="actions">
        <button type="button" onClick={save}>
          Download the report
        </button>
      </div>
      {view}
    </>
  );
}
