import type { VNode } from "preact";
import type { Edit } from "../../drafts/edits.ts";
import { Spoken } from "../../views/parts/layout.tsx";
import { sentence } from "../../views/words.ts";
import { download } from "../api.ts";
import { fetchStoredFile } from "../drafts/calls.ts";
import type { Drop } from "../drafts/drops.ts";
import type { OpenDraft } from "../drafts/use-draft.ts";
import { TABLE_WORDS, tableWords } from "../kind-words.ts";
import { Problem, useAction } from "../requests.tsx";
import { FaultBox } from "./remedies.tsx";

interface FileProps {
  readonly open: OpenDraft;
  readonly table: string;
  /** The file was taken for the wrong table, by that edit. */
  readonly onRetable: (file: File, table: string, edit?: Edit) => void;
}

export function FileRow({ open, table, onRetable }: FileProps): VNode {
  const file = open.draft.files[table];
  const { name, content } = file;
  const stored = open.stored.draft.files[table];
  const { error, run } = useAction();
  const taken = open.edits.find((edit) => edit.type === "file" && edit.content === content);
  const state =
    file === stored ? "" : stored ? ` Takes the place of ${stored.name} when you save.` : " Not saved yet.";
  return (
    <li class="card file">
      <p>
        <strong>{name}</strong>
        <small class="block">
          {sentence(tableWords(table).holds)}
          {state}
        </small>
      </p>
      <div class="actions">
        {content && <TableChoice name={name} table={table} onTable={(to) => onRetable(content, to, taken)} />}
        {stored && (
          <button
            type="button"
            class="quiet"
            onClick={() => run(async () => download(await fetchStoredFile(open.dataset, stored.name)))}
          >
            Download {file === stored ? <Spoken>{name}</Spoken> : stored.name}
          </button>
        )}
        <button
          type="button"
          class="quiet"
          onClick={() =>
            taken ? open.withdraw((edit) => edit === taken) : open.edit({ type: "removeTable", table })
          }
        >
          Remove <Spoken>{name}</Spoken>
        </button>
      </div>
      <Problem error={error} />
    </li>
  );
}

interface RefusedProps {
  readonly open: OpenDraft;
  readonly drop: Drop;
  readonly onRetry: (table: string) => void;
  readonly onDismiss: () => void;
}

export function RefusedRow({
  open,
  drop: { file, table, edit, objection = "" },
  onRetry,
  onDismiss,
}: RefusedProps): VNode {
  function overrule(): void {
    if (edit) open.edit(edit);
    onDismiss();
  }
  return (
    <li class="card file refused">
      <p>
        <strong>{file.name}</strong>
        <small class="block">Not used. Your work is as it was.</small>
      </p>
      <div class="actions">
        <TableChoice name={file.name} table={table} onTable={onRetry} />
        <button type="button" class="quiet" onClick={edit ? overrule : () => onRetry(table)}>
          {edit ? "Use it anyway" : "Try again"}
        </button>
        <button type="button" class="quiet" onClick={onDismiss}>
          Dismiss
        </button>
      </div>
      {edit ? <Problem error={{ message: objection }} /> : <FaultBox open={open} message={objection} />}
    </li>
  );
}

function TableChoice({
  name,
  table,
  onTable,
}: {
  name: string;
  table: string;
  onTable: (table: string) => void;
}): VNode {
  return (
    <select
      aria-label={`What ${name} holds`}
      value={table}
      onChange={(event) => onTable(event.currentTarget.value)}
    >
      {Object.entries(TABLE_WORDS).map(([value, words]) => (
        <option value={value}>{words.name}</option>
      ))}
    </select>
  );
}
