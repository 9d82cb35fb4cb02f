import type { VNode } from "preact";
import { quizOf } from "../../shared/pipeline/kinds.ts";
import type { FollowedDataset } from "./followed-dataset.ts";
import { editRoute, Link } from "./route.tsx";
import { inPageWords, withheldInPageWords } from "./setting-words.ts";

/** Where training stands, from the moment that it was asked for. */
export function RunProgress({
  followed,
  isEditing,
}: {
  followed: FollowedDataset;
  isEditing: boolean;
}): VNode | null {
  const { dataset, kind, run, release } = followed.inspection;
  if (followed.busy) {
    const tasks = run?.state === "training" ? run.tasks : undefined;
    return (
      <div class="progress" role="status">
        <label>
          Working out the results…
          <progress {...(tasks?.done ? { max: tasks.total, value: tasks.done } : {})} />
        </label>
      </div>
    );
  }
  if (followed.newRun === "absent") {
    return (
      <p class="notices" role="status">
        No new results have come. Either there was nothing new to learn from, or large files are still being
        read.
      </p>
    );
  }
  if (run?.state === "withheld" && release && run.createdAt > release.createdAt)
    return <p class="notices">The earlier results stay. {withheldInPageWords(run.cause)}</p>;
  // What stopped a run before it began, the editor finds itself, in the files as they are now.
  if (run?.state !== "failed" || (isEditing && run.inInput && run.tasks.total === 0)) return null;
  const quiz = quizOf(run.error.file ?? "");
  const remedy = kind === "course" ? { dataset, view: "quizzes", quiz } : editRoute({ dataset });
  return (
    <p class="error" role="alert">
      The latest files gave no results{release && ", so these are the earlier ones"}.{" "}
      {inPageWords(run.error.message)} {!isEditing && <Link to={remedy}>Put it right</Link>}
    </p>
  );
}
