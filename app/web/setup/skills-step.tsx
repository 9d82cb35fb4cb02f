import type { VNode } from "preact";
import { quoteList } from "../../../shared/contracts/errors.ts";
import { counted } from "../../../shared/tables/names.ts";
import { type Draft, type JoinedItem, joinItems } from "../../drafts/draft.ts";
import type { Column } from "../../views/parts/data-table.tsx";
import { Notices, Section } from "../../views/parts/layout.tsx";
import { listed } from "../../views/words.ts";
import type { OpenDraft } from "../drafts/use-draft.ts";
import { Reveal } from "../reveal.tsx";
import { ItemHeading, isTaken, nameIn } from "./item-heading.tsx";
import { NameForm } from "./name-form.tsx";
import { Prerequisites } from "./prerequisites.tsx";
import { SkillList } from "./skill-list.tsx";
import { type CellPlace, TickGrid } from "./tick-grid.tsx";
import { Unreadable } from "./unreadable.tsx";
import { Wordings } from "./wordings.tsx";

export function SkillsStep({ open }: { open: OpenDraft }): VNode {
  const { draft, review } = open;
  if (draft.files.qmatrix?.fault) return <Unreadable open={open} table="qmatrix" />;
  const rows = joinItems(draft.qmatrix.items, review?.outline?.items ?? []);
  const absent = rows.flatMap(({ item, shown }) => (shown || item.skills.length === 0 ? [] : item.name));
  const isReworded = absent.length > 0 && rows.some(({ isNew }) => isNew);
  function addItem(name: string): string | undefined {
    if (isTaken(rows, name)) return "There is such an item already.";
    open.edit({ type: "addItem", item: { name } });
    return undefined;
  }
  const tick = (row: JoinedItem, skill: string, place: CellPlace): VNode => (
    <label>
      <input
        type="checkbox"
        aria-label={`${row.item.name}, ${skill}`}
        {...place}
        checked={row.item.skills.includes(skill)}
        onChange={(event) =>
          open.edit({ type: "tick", item: nameIn(row), skill, needed: event.currentTarget.checked })
        }
      />
    </label>
  );
  return (
    <Section
      title="Which skills does each item need?"
      lead="Tick a skill only if the item cannot be answered without it. Aim for three items or more to a skill."
    >
      <SkillList open={open} />
      {isReworded && (
        <p class="notices warning">
          The answers lack {quoteList(absent, 3)}. If a title was only reworded, say so in its row at the end
          of the grid.
        </p>
      )}
      {review && rows.length === 0 && <p class="notices">The items appear here once the answers are in.</p>}
      {review && rows.length > 0 && (
        <TickGrid
          label="Items by skill"
          rows={rows}
          keyOf={({ item }) => item.name}
          first={{ heading: "Item", cell: (row) => <ItemHeading open={open} row={row} rows={rows} /> }}
          skills={draft.qmatrix.skills}
          cell={tick}
          others={[fieldColumn(open, "key", "Right answer"), fieldColumn(open, "points", "Points")]}
        />
      )}
      <p class="more" role="status">
        {gaps(rows, draft)}
      </p>
      <Notices notices={review?.notices.filter(({ code }) => /^key-|points/.test(code)) ?? []} />
      <Wordings open={open} rows={rows} />
      <Reveal summary="Add an item that the answers lack">
        <NameForm label="New item" action="Add the item" onName={addItem} />
      </Reveal>
      {draft.qmatrix.skills.length > 1 && <Prerequisites open={open} />}
    </Section>
  );
}

/** What the export itself says shows through, until the teacher types over it. */
function fieldColumn(open: OpenDraft, field: "key" | "points", heading: string): Column<JoinedItem> {
  return {
    heading,
    class: field,
    cell: (row) => (
      <input
        aria-label={`${row.item.name}, ${heading.toLowerCase()}`}
        autocapitalize="off"
        placeholder={row.shown?.[field]?.toString()}
        value={row.item[field] ?? ""}
        onInput={(event) =>
          open.edit({ type: "describeItem", item: nameIn(row), field, value: event.currentTarget.value })
        }
      />
    ),
  };
}

function gaps(rows: readonly JoinedItem[], { qmatrix: { skills }, courseSkills = [] }: Draft): string {
  const unticked = rows.filter(({ item }) => item.skills.length === 0).length;
  const unused = skills.filter(
    (skill) =>
      !rows.some(({ item }) => item.skills.includes(skill)) &&
      !courseSkills.some(({ name, isShared }) => isShared && name === skill),
  );
  return [
    unticked > 0 && skills.length > 0 ? `${counted(unticked, "item")} without a skill will be left out.` : "",
    unused.length > 0 ? `No item needs ${listed(unused)} yet.` : "",
    "A right answer is needed only where the file holds what students chose or typed.",
  ].join(" ");
}
