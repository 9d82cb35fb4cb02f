import type { VNode } from "preact";
import type { TestSummary } from "../../../shared/pipeline/taking/schemas.ts";
import { type Column, DataTable } from "../../views/parts/data-table.tsx";
import { Section } from "../../views/parts/layout.tsx";
import { capitalised, dayOf } from "../../views/words.ts";
import { datasetPath, fetchJson } from "../api.ts";
import { Problem, useLoaded } from "../requests.tsx";
import { goTo, Link, useRoute } from "../route.tsx";
import type { PanelProps } from "../tabs.tsx";
import { GivenTest } from "./given-test.tsx";
import { NewTestForm } from "./new-test-form.tsx";

export function GivingPanel({ followed }: PanelProps): VNode {
  const { dataset } = followed.inspection;
  const { test: shown } = useRoute();
  const show = (test?: string): void => goTo({ dataset, view: "give", test });
  const { value, error } = useLoaded(
    () => fetchJson<{ tests: TestSummary[] }>(datasetPath(dataset, "tests")),
    [shown],
  );
  if (shown)
    return <GivenTest key={shown} followed={followed} test={shown} onLeave={() => show(undefined)} />;
  const columns: Column<TestSummary>[] = [
    {
      heading: "Test",
      cell: ({ test, title }) => <Link to={{ dataset, view: "give", test }}>{title}</Link>,
    },
    { heading: "Opened", cell: ({ createdAt }) => dayOf(new Date(createdAt)) },
    { heading: "Questions", cell: ({ mode }) => capitalised(mode) },
    { heading: "Status", cell: ({ isOpen }) => (isOpen ? "Open" : "Closed") },
  ];
  return (
    <>
      <Problem error={error} />
      {value && value.tests.length > 0 && (
        <Section title="Your tests">
          <DataTable label="Your tests" columns={columns} rows={value.tests} />
        </Section>
      )}
      <NewTestForm followed={followed} onOpened={show} />
    </>
  );
}
