import type { VNode } from "preact";
import type { ReleaseView } from "../../shared/pipeline/schemas.ts";
import { type Column, DataTable } from "../views/parts/data-table.tsx";
import { Section } from "../views/parts/layout.tsx";
import { describeSize } from "../views/size.ts";
import { type Call, datasetPath, download, fetchFile, fetchJson, send } from "./api.ts";
import type { FollowedDataset } from "./followed-dataset.ts";
import { Problem, useAction, useLoaded } from "./requests.tsx";
import { goTo } from "./route.tsx";

const times = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function ReleasesPanel({ followed }: { followed: FollowedDataset }): VNode {
  const { dataset, release: live } = followed.inspection;
  const list = useLoaded(
    () => fetchJson<{ releases: ReleaseView[] }>(datasetPath(dataset, "releases")),
    [live?.number],
  );
  const { busy, error, run } = useAction();
  const post = (route: string, then: () => void, query?: Call["query"]): Promise<void> =>
    run(() => send(datasetPath(dataset, route), { method: "POST", query }).then(then));
  const columns = releaseColumns(live, ({ number }) => (
    <button type="button" disabled={busy} onClick={() => post("rollback", followed.refresh, { to: number })}>
      Roll back to {number}
    </button>
  ));
  return (
    <>
      <Section
        title="Releases"
        lead="The newest release answers. Rolling back adds a release with an earlier model, so nothing is lost."
      >
        <Problem error={error ?? list.error} />
        <DataTable
          label="Releases"
          class="roomy"
          columns={columns}
          rows={list.value?.releases.toReversed() ?? []}
        />
        <div class="actions">
          <button
            type="button"
            disabled={busy || followed.busy}
            onClick={() => post("retrain", followed.expectRun)}
          >
            Retrain with the stored batches
          </button>
        </div>
      </Section>
      {live && <Export dataset={dataset} release={live} />}
      <Deletion dataset={dataset} />
    </>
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
    { heading: "Method", class: "unbroken", cell: ({ method }) => method },
    { heading: "Made", class: "unbroken", cell: ({ createdAt }) => times.format(new Date(createdAt)) },
    { heading: "Trained on", class: "prose", cell: describeSize },
  ];
}

function Export({ dataset, release }: { dataset: string; release: ReleaseView }): VNode {
  const { error, run } = useAction();
  const save = (name: string): Promise<void> =>
    run(async () => download(await fetchFile(name, datasetPath(dataset, "export", name))));
  return (
    <Section
      title="Export the live model"
      lead="ONNX runs in other programs. The card names the model's inputs and outputs, and holds any answer keys."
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
    goTo({});
  }
  return (
    <Section title="Delete" lead="Removes the files, every release and all student data of this dataset.">
      <button type="button" class="danger" disabled={busy} onClick={() => run(remove)}>
        Delete this dataset
      </button>
      <Problem error={error} />
    </Section>
  );
}
