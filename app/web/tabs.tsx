import type { VNode } from "preact";
import { AdaptiveTest } from "./adaptive-test.tsx";
import { ChecksPanel } from "./checks-panel.tsx";
import { QuizzesPanel } from "./course/quizzes-panel.tsx";
import type { FollowedDataset } from "./followed-dataset.ts";
import { GivingPanel } from "./giving/giving-panel.tsx";
import { HistoryPanel } from "./history-panel.tsx";
import { KIND_WORDS } from "./kind-words.ts";
import { OwnResults } from "./own-results.tsx";
import { ReplyPanel } from "./reply-panel.tsx";
import { SetupPanel } from "./setup/setup-panel.tsx";
import { TeachingPanel } from "./teaching/teaching-panel.tsx";

export interface PanelProps {
  readonly followed: FollowedDataset;
  readonly isOpen: boolean;
}

export interface Tab {
  readonly id: string;
  /** Nothing, where the dataset has no use for the tab. */
  title(followed: FollowedDataset): string | false | null | undefined;
  readonly Panel: (props: PanelProps) => VNode | null;
  /** For the analyst, and so set apart. */
  readonly isAside?: boolean;
  /** It holds something that should outlast a look at another tab, so it is hidden rather than removed. */
  readonly stays?: boolean;
}

/** A dataset opens on the first of these that it has. */
export const TABS: readonly Tab[] = [
  {
    id: "results",
    title: ({ inspection: { kind, release }, busy }) =>
      (release ? KIND_WORDS[kind ?? "mastery"].hasOwnResults : busy) && "Results",
    Panel: OwnResults,
  },
  {
    id: "answer",
    title: ({ inspection: { release } }) =>
      release && release.kind !== "course" && KIND_WORDS[release.kind].action,
    Panel: ({ followed, isOpen }) => (
      <ReplyPanel
        release={followed.inspection.release}
        dataset={followed.inspection.dataset}
        isOpen={isOpen}
      />
    ),
    stays: true,
  },
  {
    id: "setup",
    title: ({ inspection: { kind, release } }) => kind !== "course" && (release ? "Edit" : "Set up"),
    Panel: SetupPanel,
  },
  {
    id: "quizzes",
    title: ({ inspection: { kind, files } }) =>
      kind === "course" ? KIND_WORDS.course.action : files.length === 0 && "Start a course",
    Panel: QuizzesPanel,
  },
  {
    id: "test",
    title: ({ inspection: { release } }) =>
      (release?.kind === "mastery" || release?.kind === "adaptive") && "Take a test",
    Panel: ({ followed }) => <AdaptiveTest dataset={followed.inspection.dataset} />,
    stays: true,
  },
  {
    id: "give",
    title: ({ inspection: { kind } }) => kind !== "grades" && kind !== "bloom" && "Give by link",
    Panel: GivingPanel,
  },
  {
    id: "teach",
    title: ({ inspection: { release } }) => release?.kind === "adaptive" && "Teach",
    Panel: TeachingPanel,
  },
  {
    id: "checks",
    title: ({ inspection: { release } }) => release && "Checks",
    Panel: ChecksPanel,
    isAside: true,
  },
  {
    id: "history",
    title: ({ inspection: { files, release } }) => (release || files.length > 0) && "History",
    Panel: HistoryPanel,
    isAside: true,
  },
];
