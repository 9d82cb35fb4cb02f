import type { VNode } from "preact";
import type { JoinedItem } from "../../drafts/draft.ts";
import type { OpenDraft } from "../drafts/use-draft.ts";
import { Reveal } from "../reveal.tsx";
import { useRoute } from "../route.tsx";
import { TextField } from "../text-field.tsx";
import { nameIn } from "./item-heading.tsx";

/** Wording by which an item is paired with the answers is left alone: an export's own, or a renamed item's old name. */
export function Wordings({ open, rows }: { open: OpenDraft; rows: readonly JoinedItem[] }): VNode | null {
  const { setting } = useRoute();
  const unworded = rows.filter(({ item, shown }) => !shown || (!shown.text && shown.name === item.name));
  if (unworded.length === 0) return null;
  const word = (row: JoinedItem, value: string): void =>
    open.edit({ type: "describeItem", item: nameIn(row), field: "text", value });
  const titled = unworded.filter(({ item }) => !item.text && item.name.split(" ").length > 2);
  return (
    <Reveal summary="The questions' wording" when={setting === "text"}>
      <p class="lead">Students read it in a test by link, and on their own page beside what they missed.</p>
      <div class="fields">
        {titled.length > 0 && (
          <button
            type="button"
            onClick={() => {
              for (const row of titled) word(row, row.item.name);
            }}
          >
            Use the titles that are questions
          </button>
        )}
        {unworded.map((row) => (
          <TextField
            key={row.item.name}
            label={row.item.name}
            class="whole"
            value={row.item.text ?? ""}
            onValue={(value) => word(row, value)}
          />
        ))}
      </div>
    </Reveal>
  );
}
