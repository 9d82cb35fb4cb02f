import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { nameKey } from "../../../shared/tables/names.ts";
import { type JoinedItem, joinItems } from "../../drafts/draft.ts";
import type { ItemName } from "../../drafts/edits.ts";
import { Flag } from "../../views/parts/layout.tsx";
import type { OpenDraft } from "../drafts/use-draft.ts";
import { RenameForm } from "./name-form.tsx";

export const nameIn = ({ item: { name, text } }: JoinedItem): ItemName => ({ name, text });

export function isTaken(rows: readonly JoinedItem[], name: string): boolean {
  return rows.some(({ item }) => nameKey(item.name) === nameKey(name));
}

interface Props {
  readonly open: OpenDraft;
  readonly row: JoinedItem;
  readonly rows: readonly JoinedItem[];
}

/** An item's name and wording, and how it stands to the answers. */
export function ItemHeading({ open, row, rows }: Props): VNode {
  const { item, shown } = row;
  const [renaming, setRenaming] = useState(false);
  function rename(name: string): string | undefined {
    if (
      isTaken(
        rows.filter((other) => other !== row),
        name,
      )
    )
      return "There is such an item already.";
    // The answers know the item by its old name, which lives on as its wording.
    const to = { name, text: item.text ?? shown?.text ?? shown?.name };
    if (shown && joinItems([{ ...to, skills: [] }], [shown])[0].isNew)
      return "The answers know this item by its name alone. Rename its column there, and drop the file in again.";
    open.edit({ type: "renameItem", item: nameIn(row), to });
    return undefined;
  }
  if (renaming) {
    const remove = (): void => open.edit({ type: "removeItem", name: item.name });
    return (
      <RenameForm name={item.name} onName={rename} onRemove={remove} onClose={() => setRenaming(false)} />
    );
  }
  const text = shown?.text ?? item.text;
  return (
    <>
      <button
        type="button"
        class="name"
        aria-label={`Rename or remove ${item.name}`}
        onClick={() => setRenaming(true)}
      >
        {item.name} <span aria-hidden="true">✎</span>
      </button>
      {text !== item.name && (
        <small class="wording" title={text}>
          {text}
        </small>
      )}
      {shown && shown.name !== item.name && shown.name !== text && (
        <small class="block">{shown.name} in the answers</small>
      )}
      {!shown && open.review?.outline && <Absent open={open} row={row} rows={rows} />}
    </>
  );
}

/** A reworded title leaves its ticks on a row that the answers lack, beside an empty one that they have. */
function Absent({ open, row, rows }: Props): VNode {
  const candidates = rows.filter(({ item, shown }) => shown && item.skills.length === 0);
  return (
    <small class="block">
      <Flag>not in the answers</Flag>{" "}
      {candidates.length > 0 && (
        <select
          aria-label={`What ${row.item.name} is called now`}
          value=""
          onChange={({ currentTarget }) =>
            open.edit({
              type: "renameItem",
              item: nameIn(row),
              to: nameIn(candidates[Number(currentTarget.value)]),
            })
          }
        >
          <option value="">It is now called…</option>
          {candidates.map(({ item }, at) => (
            <option value={at}>{item.name}</option>
          ))}
        </select>
      )}
    </small>
  );
}
