import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { foldedName } from "../../shared/pipeline/names.ts";
import type { DatasetSummary } from "../../shared/pipeline/schemas.ts";
import { type Column, DataTable, textColumn } from "../views/parts/data-table.tsx";
import { Masthead, Section } from "../views/parts/layout.tsx";
import { ApiError, fetchJson } from "./api.ts";
import { fetchStored } from "./drafts/calls.ts";
import { unsavedDrafts } from "./drafts/kept.ts";
import { Examples } from "./examples.tsx";
import { KIND_WORDS } from "./kind-words.ts";
import { Problem, useAction, useLoaded, useRefresh } from "./requests.tsx";
import { goTo, Link } from "./route.tsx";
import { TextField } from "./text-field.tsx";

interface Listed extends Pick<DatasetSummary, "name" | "kind" | "status" | "isOutdated" | "error"> {
  readonly isUnsaved: boolean;
}

const STATUS_WORDS: Readonly<Record<Listed["status"], string>> = {
  waiting: "Not finished",
  training: "Working",
  failed: "Needs correcting",
  live: "Ready",
};

const COLUMNS: Column<Listed>[] = [
  {
    ...textColumn<Listed>("Name", ({ name }) => name),
    cell: ({ name }) => <Link to={{ dataset: name }}>{name}</Link>,
  },
  textColumn("Kind", ({ kind }) => (kind ? KIND_WORDS[kind].name : "–")),
  {
    heading: "Status",
    cell: ({ status, isOutdated, isUnsaved, error }) => {
      const shown = isOutdated ? "failed" : status;
      const notes = [isOutdated && "shows earlier results", isUnsaved && "unsaved changes"];
      return (
        <>
          <span class={`badge ${shown}`}>{STATUS_WORDS[shown]}</span>{" "}
          <small>{error?.message ?? notes.filter(Boolean).join(", ")}</small>
        </>
      );
    },
  },
];

/** Those in the store, and those that so far exist only as a draft in this browser. */
async function listAll(): Promise<Listed[]> {
  const [{ datasets }, unsaved] = await Promise.all([
    fetchJson<{ datasets: DatasetSummary[] }>("/v1/datasets"),
    unsavedDrafts().then((drafts) => [...new Set(drafts.map(({ dataset }) => dataset))]),
  ]);
  const drafts = unsaved.filter((name) => !datasets.some((dataset) => dataset.name === name));
  datasets.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  return [...drafts.map((name) => ({ name, kind: null, status: "waiting" as const })), ...datasets].map(
    (dataset) => ({
      ...dataset,
      isUnsaved: unsaved.includes(dataset.name),
    }),
  );
}

export function Home(): VNode {
  const [refreshes] = useRefresh();
  const { value: datasets, error } = useLoaded(listAll, [refreshes]);
  const taken = datasets?.map(({ name }) => name) ?? [];
  return (
    <>
      <Masthead
        title="Your quizzes"
        note="See which skills each student has mastered, from the answers to a quiz."
      />
      <Problem error={error} />
      {datasets && datasets.length > 0 && (
        <DataTable label="Your quizzes" class="roomy" columns={COLUMNS} rows={datasets} />
      )}
      {datasets && (
        <>
          <NewQuiz taken={taken} />
          <Examples taken={taken} />
        </>
      )}
    </>
  );
}

function NewQuiz({ taken }: { taken: readonly string[] }): VNode {
  const [name, setName] = useState("");
  const { error, run } = useAction([name]);
  async function start(): Promise<void> {
    const dataset = name.trim();
    if (taken.some((other) => foldedName(other) === foldedName(dataset)))
      throw new Error("You have one of that name already. Open it above, or choose another name.");
    await fetchStored({ dataset }).catch((refusal) => {
      if (!(refusal instanceof ApiError && refusal.details.code === "bad-name")) throw refusal;
      throw new Error('Choose a short name without / \\ < > : " | ? *, and with no dot at either end.');
    });
    goTo({ dataset, view: "setup" });
  }
  function submit(event: Event): void {
    event.preventDefault();
    void run(start);
  }
  return (
    <Section
      title="New quiz"
      lead="Name it, drop in its export and tick the skills. A course, a gradebook or an item bank starts here too."
    >
      <form class="fields" onSubmit={submit}>
        <TextField
          label="Name"
          pattern=".*\S.*"
          placeholder="Fractions quiz"
          value={name}
          onValue={setName}
        />
        <button type="submit" class="primary">
          Create
        </button>
        <Problem error={error} />
      </form>
    </Section>
  );
}
