import { useEffect, useMemo, useState } from "preact/hooks";
import type { Saved } from "../../drafts/draft.ts";
import { appendEdit, applyEdit, type Edit } from "../../drafts/edits.ts";
import type { Review } from "../../drafts/review.ts";
import { useLoaded, useRefresh } from "../requests.tsx";
import {
  fetchReview,
  fetchStored,
  fetchStoredFile,
  type Subject,
  saveFiles,
  saveWork,
  type Work,
} from "./calls.ts";
import type { KeptWork } from "./kept.ts";

/** The teacher's work on a dataset, and all that can be done to it. */
export interface OpenDraft extends Work {
  readonly edits: readonly Edit[];
  /** It may be of the draft as it was a moment ago. */
  readonly review?: Review;
  /** Someone else has changed the stored files, and `draft` is now the edits laid over theirs. */
  readonly changedElsewhere: boolean;
  readonly canUndoSave: boolean;
  edit(edit: Edit): void;
  /** Takes back the edits that pass the test. */
  withdraw(test: (edit: Edit, isLast: boolean) => boolean): void;
  acknowledge(): void;
  save(): Promise<Saved>;
  undoSave(): Promise<Saved>;
}

const TYPING_MILLISECONDS = 250;

export function useDraft(
  { dataset, quiz }: Subject,
  { kept, change }: KeptWork,
): { open?: OpenDraft; error?: Error } {
  const [refreshes, refresh] = useRefresh();
  const { value: stored, error } = useLoaded(
    () => fetchStored({ dataset, quiz }),
    [refreshes, kept?.version],
  );
  const draft = useMemo(() => stored && kept?.edits.reduce(applyEdit, stored.draft), [stored, kept?.edits]);
  const work = useMemo(() => stored && draft && { dataset, quiz, stored, draft }, [draft]);
  const reviewed = useLoaded(async () => work && fetchReview(work), [work], TYPING_MILLISECONDS);
  const [seen, setSeen] = useState<string>();
  useEffect(() => {
    if (!stored || !kept) return;
    if (seen === undefined) setSeen(kept.edits.length > 0 ? kept.version : stored.version);
    // Those files may hold a student who has since been erased.
    if (kept.undo && kept.undo.version !== stored.version)
      void change((held) => ({ ...held, undo: undefined }));
  }, [stored, kept === undefined]);
  if (!work || !kept) return { error };

  const [{ version }, { edits }] = [work.stored, kept];
  async function store(instead?: readonly File[]): Promise<Saved> {
    const { paths } = (work as Work).stored;
    try {
      const before = await Promise.all(paths.map((path) => fetchStoredFile(dataset, path)));
      const saved = await (instead ? saveFiles(dataset, version, instead) : saveWork(work as Work));
      setSeen(saved.version);
      const undo = before.length > 0 && !instead ? { version: saved.version, files: before } : undefined;
      await change((held) => ({
        edits: held.edits.slice(edits.length),
        version: saved.version,
        undo: saved.version === version ? held.undo : undo,
      }));
      return saved;
    } finally {
      refresh();
    }
  }
  const open: OpenDraft = {
    ...work,
    edits: kept.edits,
    review: reviewed.value,
    changedElsewhere: seen !== undefined && seen !== version,
    canUndoSave: kept.undo?.version === version && kept.edits.length === 0,
    edit: (edit) =>
      change((held) => ({
        ...held,
        version: held.edits.length > 0 ? held.version : version,
        edits: appendEdit(held.edits, edit),
      })),
    withdraw(test) {
      const edits = kept.edits.filter((edit, at) => !test(edit, at === kept.edits.length - 1));
      void change((held) => ({ ...held, edits }));
    },
    acknowledge() {
      setSeen(version);
      void change((held) => ({ ...held, version }));
    },
    save: () => store(),
    undoSave: () => store(kept.undo?.files),
  };
  return { open, error: error ?? reviewed.error };
}
