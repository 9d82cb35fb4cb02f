import type { VNode } from "preact";
import type { ReleaseView } from "../../shared/pipeline/schemas.ts";
import { type Column, DataTable } from "../views/parts/data-table.tsx";
import { Section } from "../views/parts/layout.tsx";
import { describeSize } from "../views/size.ts";
import { datasetPath, download, fetchFile, fetchJson, send } from "./api.ts";
import { Batches } from "./batches.tsx";
import { dropKept } from "./drafts/kept.ts";
import { EraseStudent } from "./erase-student.tsx";
import type { FollowedDataset } from "./followed-dataset.ts";
import { Problem, useAction, useLoaded } from "./requests.tsx";
import { goTo } from "./route.tsx";
import type { PanelProps } from "./tabs.tsx";

const times = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function HistoryPanel({ followed }: PanelProps): VNode {
  const { dataset, kind, release } = followed.inspection;
  return (
    <>
      {release && <Releases followed={followed} />}
      {release && release.kind !== "bloom" && release.kind !== "course" && <Batches followed={followed} />}
      {release && <Export dataset={dataset} release={release} />}
      {kind !== "bloom" && <EraseStudent followed={followed} />}
      <Deletion dataset={dataset} />
    </>
  );
}

function Releases({ followed }: { followed: FollowedDataset }): VNode {
  const { dataset, release: live } = followed.inspection;
  const list = useLoaded(
    () => fetchJson<{ releases: ReleaseView[] }>(datasetPath(dataset, "releases")),
    [live?.number],
  );
  const { busy, error, run } = useAction();
  const rollBack = (to: number): Promise<void> =>
    run(() =>
      send(datasetPath(dataset, "rollback"), { method: "POST", query: { to } }).then(followed.refresh),
    );
  const columns = releaseColumns(live, ({ number }) => (
    <button type="button" disabled={busy} onClick={() => rollBack(number)}>
      Roll back to {number}
    </button>
  ));
  return (
    <Section
      title="Releases"
      lead="Each save or retraining makes a release, and the newest gives the results. Rolling back adds one with an earlier model, so nothing is lost."
    >
      <Problem error={error ?? list.error} />
      <DataTable
        label="Releases"
        class="roomy"
        columns={columns}
        rows={list.value?.releases.toReversed() ?? []}
      />
    </Section>
  );
}

function releaseColumns(
  live: ReleaseView | null,
  rollBack: (release: ReleaseView) => VNode,
): Column<ReleaseView>[] {
  const modelOf = (release: ReleaseView): number => release.restores ?? release.number;
  const standing = (release: ReleaseView): VNode | false =>
    release.number === live?.number ? (
      <span class="badge live">live</span>
    ) : (
      live !== null && modelOf(release) !== modelOf(live) && rollBack(release)
    );
  return [
    {
      heading: "Release",
      class: "unbroken",
      cell: ({ number, restores }) => (restores ? `${number} (restores ${restores})` : number),
    },
    { heading: "Status", class: "unbroken", cell: standing },
    { heading: "Made", class: "unbroken", cell: ({ createdAt }) => times.format(new Date(createdAt)) },
    { heading: "Trained on", class: "prose", cell: describeSize },
    { heading: "Method", class: "unbroken", cell: ({ method }) => method },
  ];
}

function Export({ dataset, release }: { dataset: string; release: ReleaseView }): VNode {
  const { error, run } = useAction();
  const save = (name: string): Promise<void> =>
    run(async () => download(await fetchFile(name, datasetPath(dataset, "export", name))));
  return (
    <Section
      title="Export the live model"
      lead={`${release.graphs.length > 0 ? "ONNX runs in other programs. " : ""}The card describes the model, and holds any answer keys.`}
    >
      <div class="actions">
        {[...release.graphs.map((graph) => `${graph}.onnx`), "card.json"].map((name) => (
          <button type="button" onClick={() => save(name)}>
            {name}
          </button>
        ))}
      </div>
      <Problem error={error} />
    </Section>
  );
}

function Deletion({ dataset }: { dataset: string }): VNode {
  const { busy, error, run } = useAction();
  async function remove(): Promise<void> {
    if (!confirm(`Delete "${dataset}" with all its files and models? This cannot be undone.`)) return;
    await send(datasetPath(dataset), { method: "DELETE" });
    await dropKept(dataset);
    goTo({});
  }
  return (
    <Section title="Delete" lead="Removes the files, every release and all student data.">
      <button type="button" class="danger" disabled={busy} onClick={() => run(remove)}>
        Delete everything
      </button>
      <Problem error={error} />
    </Section>
  );
}
