import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { inspectionFile } from "../reports/inspection-file.tsx";
import { describeRelease, InspectionView } from "../views/inspection/inspection-view.tsx";
import { StudentNames } from "../views/inspection/student-name.tsx";
import { download } from "./api.ts";
import { useLoaded } from "./requests.tsx";
import { fetchStudents } from "./students.ts";
import type { PanelProps } from "./tabs.tsx";

const NO_NAMES = new Map();

export function ChecksPanel({ followed: { inspection } }: PanelProps): VNode {
  const { dataset, release } = inspection;
  // Drawn once per release, not at every poll.
  const view = useMemo(() => <InspectionView inspection={inspection} />, [release?.number]);
  const { value: names } = useLoaded(
    async () => new Map((await fetchStudents(inspection)).map(({ id, name }) => [id, name])),
    [release?.number],
  );
  const save = (): void =>
    download(new File([inspectionFile(inspection, document)], `${dataset}-checks.html`));
  return (
    <>
      <div class="results-bar">
        <p class="note">{release && describeRelease(release)}</p>
        <div class="actions">
          <button type="button" onClick={save}>
            Download the report
          </button>
        </div>
      </div>
      <StudentNames.Provider value={names ?? NO_NAMES}>{view}</StudentNames.Provider>
    </>
  );
}
