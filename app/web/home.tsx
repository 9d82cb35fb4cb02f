import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { DatasetSummary } from "../../shared/pipeline/schemas.ts";
import { type Column, DataTable, textColumn } from "../views/parts/data-table.tsx";
import { Masthead, Section } from "../views/parts/layout.tsx";
import { fetchJson } from "./api.ts";
import { Examples } from "./examples.tsx";
import { KIND_WORDS } from "./kind-words.ts";
import { Problem, useLoaded } from "./requests.tsx";
import { goTo, Link } from "./route.tsx";
import { TextField } from "./text-field.tsx";

const COLUMNS: Column<DatasetSummary>[] = [
  {
    ...textColumn<DatasetSummary>("Name", ({ name }) => name),
    cell: ({ name }) => <Link to={{ dataset: name }}>{name}</Link>,
  },
  textColumn("For", ({ kind }) => (kind ? KIND_WORDS[kind].name : "–")),
  { heading: "Status", cell: ({ status }) => <span class={`badge ${status}`}>{status}</span> },
  textColumn("Model", ({ release, method }) => (release ? `release ${release}, ${method}` : "–")),
];

export function Home(): VNode {
  const { value, error } = useLoaded(() => fetchJson<{ datasets: DatasetSummary[] }>("/v1/datasets"), []);
  const datasets = value?.datasets;
  return (
    <>
      <Masthead
        title="Datasets"
        note="A dataset is the files of one exam, gradebook or item bank, and the model trained on them."
      />
      <Problem error={error} />
      {datasets && datasets.length > 0 && (
        <DataTable label="Datasets" class="roomy" columns={COLUMNS} rows={datasets} />
      )}
      {datasets && (
        <>
          <NewDataset first={datasets.length === 0} />
          <Examples taken={datasets.map(({ name }) => name)} />
        </>
      )}
    </>
  );
}

function NewDataset({ first }: { first: boolean }): VNode {
  const [name, setName] = useState("");
  function start(event: Event): void {
    event.preventDefault();
    goTo({ dataset: name.trim(), view: "files" });
  }
  return (
    <Section
      title={first ? "Start with your own files" : "New dataset"}
      lead="Name it, then drop in an export from Moodle, Canvas, Google Forms or a spreadsheet."
    >
      <form class="fields" onSubmit={start}>
        <TextField
          label="Name"
          pattern=".*[^\s.].*"
          placeholder="Fractions quiz"
          value={name}
          onValue={setName}
        />
        <button type="submit" class="primary">
          Create
        </button>
      </form>
    </Section>
  );
}
