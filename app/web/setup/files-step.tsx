import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { roleOf } from "../../../shared/pipeline/kinds.ts";
import { applyEdit, type Edit } from "../../drafts/edits.ts";
import { Section } from "../../views/parts/layout.tsx";
import { heldInMemory } from "../api.ts";
import { type Drop, tryFiles } from "../drafts/drops.ts";
import type { OpenDraft } from "../drafts/use-draft.ts";
import { DropZone } from "../drop-zone.tsx";
import { KIND_WORDS } from "../kind-words.ts";
import { Problem, useAction } from "../requests.tsx";
import { FileRow, RefusedRow } from "./file-rows.tsx";
import { ReadingView } from "./reading-view.tsx";
import { SettingsFields } from "./settings-fields.tsx";

/** Gives, once, the files that were dropped before the draft was open. */
export type FirstFiles = () => readonly File[];

export function FilesStep({ open, first }: { open: OpenDraft; first?: FirstFiles }): VNode {
  const [refused, setRefused] = useState<readonly Drop[]>([]);
  const { busy, error, run } = useAction();
  const all = Object.keys(open.draft.files).sort(
    (a, b) => Number(b === "responses") - Number(a === "responses"),
  );
  const ofCourse = all.filter((table) => open.quiz && !roleOf(`${open.quiz}/${table}.csv`));
  const tables = all.filter((table) => !ofCourse.includes(table));
  /** `undone` is the edit that took the file in as another table. */
  const take = (chosen: readonly File[], table?: string, undone?: Edit): Promise<void> =>
    run(async () => {
      const draft = open.edits.filter((edit) => edit !== undone).reduce(applyEdit, open.stored.draft);
      const drops = await tryFiles({ ...open, draft }, await Promise.all(chosen.map(heldInMemory)), table);
      if (undone) open.withdraw((edit) => edit === undone);
      for (const { edit, objection } of drops) if (edit && !objection) open.edit(edit);
      const isOutdated = (old: Drop): boolean =>
        drops.some((drop) => drop.file.name === old.file.name || drop.table === old.table);
      setRefused((held) => [
        ...held.filter((old) => !isOutdated(old)),
        ...drops.filter(({ objection }) => objection),
      ]);
    });
  useEffect(() => {
    const files = first?.() ?? [];
    if (files.length > 0) void take(files);
  }, []);
  const rowOf = (table: string): VNode => (
    <FileRow key={table} open={open} table={table} onRetable={(file, to, edit) => take([file], to, edit)} />
  );
  const dismiss = (drop: Drop): void => setRefused(refused.filter((other) => other !== drop));
  return (
    <>
      <DropZone
        multiple
        invitation={
          tables.some((table) => !open.quiz || table === "responses")
            ? "Drop in a corrected or further file"
            : "Drop in the quiz's export"
        }
        onFiles={take}
      >
        {busy
          ? "Reading…"
          : open.review?.kind
            ? KIND_WORDS[open.review.kind].takes
            : "From Moodle, Canvas, Google Forms or a spreadsheet. Also a gradebook or an item bank."}
      </DropZone>
      <Problem error={error} />
      <ul class="files" aria-label="Files" aria-busy={busy}>
        {refused.map((drop) => (
          <RefusedRow
            open={open}
            drop={drop}
            onRetry={(table) => take([drop.file], table)}
            onDismiss={() => dismiss(drop)}
          />
        ))}
        {tables.map(rowOf)}
      </ul>
      <ReadingView open={open} />
      <SettingsFields open={open} />
      {ofCourse.length > 0 && (
        <Section title="Files of the whole course">
          <ul class="files">{ofCourse.map(rowOf)}</ul>
        </Section>
      )}
    </>
  );
}
