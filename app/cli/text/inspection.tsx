import type { Inspection } from "../../../shared/pipeline/inspection.ts";
import { describeRelease, InspectionView } from "../../views/inspection/inspection-view.tsx";
import { RunStatus } from "../../views/inspection/run-status.tsx";
import { viewText } from "./view.tsx";

export function inspectionText(inspection: Inspection): string {
  const { dataset, status, run, release } = inspection;
  return viewText(
    <>
      <p>{`${dataset}: ${release ? describeRelease(release) : status}`}</p>
      {run && <RunStatus run={run} />}
      <InspectionView inspection={inspection} />
    </>,
  );
}
