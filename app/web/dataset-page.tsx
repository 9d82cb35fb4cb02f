import type { VNode } from "preact";
import { Masthead } from "../views/parts/layout.tsx";
import { unsavedDrafts } from "./drafts/kept.ts";
import { type FollowedDataset, useFollowedDataset } from "./followed-dataset.ts";
import { KIND_WORDS } from "./kind-words.ts";
import { Problem, useLoaded } from "./requests.tsx";
import { editRoute, Link, useRoute } from "./route.tsx";
import { RunProgress } from "./run-progress.tsx";
import { TABS } from "./tabs.tsx";

export function DatasetPage({ dataset, view }: { dataset: string; view?: string }): VNode {
  const { followed, error } = useFollowedDataset(dataset);
  return (
    <>
      <Masthead
        eyebrow={KIND_WORDS[followed?.inspection.kind ?? (view === "quizzes" ? "course" : "mastery")].name}
        title={dataset}
      />
      <Problem error={error} />
      {followed && <Panels followed={followed} view={view} />}
    </>
  );
}

function Panels({ followed, view }: { followed: FollowedDataset; view?: string }): VNode {
  const { dataset } = followed.inspection;
  const tabs = TABS.filter((tab) => tab.title(followed));
  const { quiz } = useRoute();
  const open = tabs.find(({ id }) => id === view) ?? tabs[0];
  const isEditing = open.id === "setup" || (open.id === "quizzes" && quiz !== undefined);
  const { value: unsaved = [] } = useLoaded(unsavedDrafts, [open, quiz, followed.inspection]);
  return (
    <>
      <nav class="tabs" aria-label={dataset}>
        {tabs.map((tab) => (
          <Link
            to={{ dataset, view: tab.id }}
            current={tab === open}
            class={tab.isAside ? "aside" : undefined}
          >
            {tab.title(followed)}
          </Link>
        ))}
      </nav>
      {/* The teacher's business, which a student at the test or with their page should not see. */}
      {open.id !== "test" && (
        <div class="banners">
          <RunProgress followed={followed} isEditing={isEditing} />
          {unsaved
            .filter((draft) => draft.dataset === dataset && !(isEditing && draft.quiz === quiz))
            .map((draft) => (
              <p class="notices warning">
                You have changes{draft.quiz && ` to ${draft.quiz}`} that are not saved, and do not count here
                yet. <Link to={editRoute(draft)}>Go on editing</Link>
              </p>
            ))}
        </div>
      )}
      {tabs.map((tab) => (
        <div key={tab.id} class="panel" hidden={tab !== open}>
          {(tab === open || tab.stays) && <tab.Panel followed={followed} isOpen={tab === open} />}
        </div>
      ))}
    </>
  );
}
