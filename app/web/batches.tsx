import type { VNode } from "preact";
import type { BatchView } from "../../shared/pipeline/schemas.ts";
import { type Column, DataTable } from "../views/parts/data-table.tsx";
import { Section, Spoken } from "../views/parts/layout.tsx";
import { capitalised } from "../views/words.ts";
import { datasetPath, fetchJson, send } from "./api.ts";
import { type Corrections, correctionsOf } from "./corrections-form.tsx";
import type { FollowedDataset } from "./followed-dataset.ts";
import { Problem, useAction, useLoaded, useRefresh } from "./requests.tsx";

async function fetchBatches(dataset: string): Promise<BatchView[]> {
  return (await fetchJson<{ batches: BatchView[] }>(datasetPath(dataset, "batches"))).batches;
}

interface KeepProps {
  readonly dataset: string;
  readonly file: File;
  readonly corrections?: Corrections;
  readonly isKept?: boolean;
  readonly onKept: () => void;
}

export function KeepButton({ dataset, file, corrections, isKept, onKept }: KeepProps): VNode {
  const { busy, error, run } = useAction();
  async function keep(): Promise<void> {
    // Every class's export has the same name, and one must not replace another.
    const taken = (await fetchBatches(dataset)).map(({ name }) => name.toLowerCase());
    let name = file.name;
    for (let copy = 2; taken.includes(name.toLowerCase()); copy++)
      name = file.name.replace(/(\.\w+)?$/, ` (${copy})$1`);
    await send(datasetPath(dataset, "batches", name), {
      method: "PUT",
      body: file,
      query: { ...corrections },
    });
    onKept();
  }
  if (isKept) {
    return (
      <span class="badge" role="status">
        Kept
      </span>
    );
  }
  return (
    <>
      <button type="button" disabled={busy} onClick={() => run(keep)}>
        Keep this class
      </button>
      <Problem error={error} />
    </>
  );
}

export interface KeptClass {
  readonly file: File;
  readonly corrections: Corrections;
}

async function fetchKept(dataset: string, file: string): Promise<KeptClass> {
  const form = await (await send("/v1/draft/batch", { query: { dataset, file } })).formData();
  return {
    file: form.get("file") as File,
    corrections: correctionsOf(JSON.parse(String(form.get("options")))),
  };
}

/** The way back to a kept class's results. */
export function KeptClasses({
  dataset,
  onOpen,
}: {
  dataset: string;
  onOpen: (kept: Promise<KeptClass>) => void;
}): VNode | null {
  const { value: batches = [] } = useLoaded(() => fetchBatches(dataset), []);
  if (batches.length === 0) return null;
  return (
    <Section title="Kept classes" lead="Open one to see its results again.">
      <div class="actions">
        {batches.map(({ name }) => (
          <button type="button" onClick={() => onOpen(fetchKept(dataset, name))}>
            {name}
          </button>
        ))}
      </div>
    </Section>
  );
}

/** The classes that were kept, and retraining, which is offered only when it has something to learn from. */
export function Batches({ followed }: { followed: FollowedDataset }): VNode {
  const { dataset, release } = followed.inspection;
  const [refreshes, refresh] = useRefresh();
  const { value: batches = [], error: unlisted } = useLoaded(
    () => fetchBatches(dataset),
    [refreshes, release?.number],
  );
  const { busy, error, run } = useAction();
  async function remove(name: string): Promise<void> {
    if (!confirm(`Remove ${name}? This cannot be undone.`)) return;
    await send(datasetPath(dataset, "batches", name), { method: "DELETE" });
    refresh();
  }
  async function retrain(): Promise<void> {
    await send(datasetPath(dataset, "retrain"), { method: "POST" });
    followed.expectRun();
  }
  const columns: Column<BatchView>[] = [
    { heading: "File", cell: ({ name }) => name },
    { heading: "Status", cell: ({ state, error }) => error?.message ?? capitalised(state) },
    {
      heading: "Remove",
      cell: ({ name }) => (
        <button type="button" class="quiet" onClick={() => run(() => remove(name))}>
          Remove <Spoken>{name}</Spoken>
        </button>
      ),
    },
  ];
  const lead =
    batches.length === 0
      ? "None yet. When you look at another class you can keep it, and the model can then learn from it."
      : "Retraining learns from these too. It goes live only if it is no worse.";
  return (
    <Section title="Kept classes" lead={lead}>
      <Problem error={error ?? unlisted} />
      {batches.length > 0 && (
        <>
          <DataTable label="Kept classes" columns={columns} rows={batches} />
          <div class="actions">
            <button type="button" disabled={busy || followed.busy} onClick={() => run(retrain)}>
              Retrain with these classes
            </button>
          </div>
        </>
      )}
    </Section>
  );
}
