import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { applyEdit, type Edit } from "../../drafts/edits.ts";
import { heldInMemory } from "../api.ts";
import { type Drop, tryFiles } from "../drafts/drops.ts";
import type { OpenDraft } from "../drafts/use-draft.ts";
import { DropZone } from "../drop-zone.tsx";
import { Problem, useAction } from "../requests.tsx";
import { FileRow, RefusedRow } from "./file-rows.tsx";
import { ReadingView } from "./reading-view.tsx";
import { SettingsFields } from "./settings-fields.tsx";

export function FilesStep({ open }: { open: OpenDraft }): VNode {
  const [refused, setRefused] = useState<readonly Drop[]>([]);
  const { busy, error, run } = useAction();
  const tables = Object.keys(open.draft.files).sort(
    (a, b) => Number(b === "responses") - Number(a === "responses"),
  );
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
  const dismiss = (drop: Drop): void => setRefused(refused.filter((other) => other !== drop));
  return (
    <>
      <DropZone
        multiple
        invitation={tables.length > 0 ? "Drop in a corrected or further file" : "Drop in the quiz's export"}
        onFiles={take}
      >
        {busy
          ? "Reading…"
          : "From Moodle, Canvas, Google Forms or a spreadsheet. Also a class list, a gradebook or an item bank."}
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
        {tables.map((table) => (
          <FileRow
            key={table}
            open={open}
            table={table}
            onRetable={(file, to, edit) => take([file], to, edit)}
          />
        ))}
      </ul>
      <ReadingView open={open} />
      <SettingsFields open={open} />
    </>
  );
}
