import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ErrorDetails } from "../../../shared/contracts/errors.ts";
import type { DatasetState } from "../../../shared/pipeline/schemas.ts";
import { DropZone } from "../drop-zone.tsx";
import type { FollowedDataset } from "../followed-dataset.ts";
import { Problem, useAction } from "../requests.tsx";
import { Link, useLeavingGuard } from "../route.tsx";
import { RunProgress } from "../run-progress.tsx";
import { useDrafts } from "./drafts.ts";
import { DraftCard, StoredCard } from "./file-cards.tsx";
import { NextStep } from "./next-step.tsx";
import type { Draft, Sources } from "./sources.ts";
import { type GridTable, TickEditor } from "./tick-editor.tsx";

export function FilesPanel({ followed }: { followed: FollowedDataset }): VNode {
  const { inspection: state } = followed;
  const { sources, setDrafts, add, save, removeStored } = useDrafts(followed);
  const { drafts } = sources;
  const [editing, setEditing] = useState<GridTable>();
  const { busy, error, run } = useAction();
  useLeavingGuard(drafts.length > 0 || editing !== undefined);
  function finishEditing(file?: File): void {
    if (file && editing)
      setDrafts([...drafts.filter(({ table }) => table !== editing), { file, table: editing }]);
    setEditing(undefined);
  }
  if (editing) return <TickEditor sources={sources} table={editing} onDone={finishEditing} />;
  return (
    <>
      <DropZone multiple invitation="Drop in files" onFiles={(files) => run(() => add(files))}>
        An exam's responses and its Q-matrix, a gradebook, labelled questions or an item bank, as CSV or
        Excel.
      </DropZone>
      <FileList
        state={state}
        sources={sources}
        onDrafts={setDrafts}
        onRemove={(name) => run(() => removeStored(name))}
      />
      <NextStep
        sources={sources}
        busy={busy || followed.busy}
        trained={state.release !== null && state.release.run === state.run?.number}
        onEdit={setEditing}
        onSave={(train) => run(() => save(train))}
      />
      <Problem error={error} />
      {drafts.length === 0 && <Outcome followed={followed} />}
    </>
  );
}

/** The last run's error, if it names one of the dataset's files. */
function faultOf({ run, files }: DatasetState): ErrorDetails | undefined {
  return run?.state === "failed" && files.some(({ name }) => name === run.error.file) ? run.error : undefined;
}

interface ListProps {
  readonly state: DatasetState;
  readonly sources: Sources;
  readonly onDrafts: (drafts: readonly Draft[]) => void;
  readonly onRemove: (name: string) => void;
}

function FileList({ state, sources, onDrafts, onRemove }: ListProps): VNode {
  const { stored, drafts } = sources;
  const fault = faultOf(state);
  return (
    <ul class="files" aria-label="Files">
      {stored
        .filter(({ table }) => !drafts.some((draft) => draft.table === table))
        .map((file) => (
          <StoredCard
            key={file.name}
            sources={sources}
            stored={file}
            error={fault?.file === file.name ? fault : undefined}
            onRemove={() => onRemove(file.name)}
          />
        ))}
      {drafts.map((draft) => (
        <DraftCard
          key={draft.file}
          sources={sources}
          draft={draft}
          onChange={(changed) =>
            onDrafts(drafts.flatMap((each) => (each === draft ? (changed ?? []) : each)))
          }
        />
      ))}
    </ul>
  );
}

function Outcome({ followed }: { followed: FollowedDataset }): VNode {
  const { dataset, run, release } = followed.inspection;
  const fault = !followed.newRun && faultOf(followed.inspection);
  if (fault) return <p class="note">Training stopped at {fault.file}. Drop in a corrected file.</p>;
  if (followed.newRun || run?.state !== "released" || !release) return <RunProgress followed={followed} />;
  return (
    <p class="notices success" role="status">
      Release {release.number} is live. <Link to={{ dataset }}>Use it</Link> or{" "}
      <Link to={{ dataset, view: "checks" }}>see its checks</Link>.
    </p>
  );
}
