import type { VNode } from "preact";
import type { RunView } from "../../../shared/pipeline/schemas.ts";

/** What became of the last run, unless it made a release. */
export function RunStatus({ run }: { run: RunView }): VNode | null {
  switch (run.state) {
    case "training":
      return (
        <div class="progress" role="status">
          <label>
            Training: {run.tasks.done} of {run.tasks.total} fits done
            <progress max={run.tasks.total} value={run.tasks.done} />
          </label>
        </div>
      );
    case "failed":
      return (
        <p class="error" role="alert">
          Training failed. {run.error.message}
        </p>
      );
    case "released":
      return null;
    default:
      return (
        <p class="notices" role="status">
          Run {run.number} was not released. {run.cause}
        </p>
      );
  }
}
