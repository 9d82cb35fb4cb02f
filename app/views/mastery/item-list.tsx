import type { VNode } from "preact";
import { quoteList } from "../../../shared/contracts/errors.ts";
import { ShareBar } from "../parts/bars.tsx";
import { type Column, DataTable, numberColumn } from "../parts/data-table.tsx";
import { Flag, Section } from "../parts/layout.tsx";
import { number, percent } from "../words.ts";
import type { ItemSummary } from "./scores.ts";

const MAX_WRONG_OPTIONS = 3;

export function ItemList({ items }: { items: readonly ItemSummary[] }): VNode | null {
  if (items.length === 0) return null;
  const hasOptions = items.some(({ wrong }) => wrong.length > 0);
  const columns: Column<ItemSummary>[] = [
    {
      heading: "Item",
      class: "item",
      cell: ({ name, text }) => (
        <>
          {name} {text !== name && <small>{text}</small>}
        </>
      ),
      sortKey: ({ name }) => name,
    },
    numberColumn("Score", ({ share }) => share, percent),
    {
      heading: "0 to 100%",
      class: hasOptions ? "picture" : "picture wide",
      cell: ({ share }) => <ShareBar share={share ?? 0} />,
    },
    ...(items.some(({ blank }) => blank > 0)
      ? [numberColumn<ItemSummary>("Blank", ({ blank }) => blank, number)]
      : []),
    ...(hasOptions ? [{ heading: "Commonest wrong answers", class: "options", cell: wrongOptions }] : []),
  ];
  return (
    <Section
      id="items"
      title="Items, hardest first"
      lead={`The share of each item's points that the class earned${hasOptions ? ", and the wrong answers that drew it" : ""}.`}
    >
      <DataTable
        label="Items, hardest first"
        columns={columns}
        rows={items.toSorted((a, b) => (a.share ?? 2) - (b.share ?? 2))}
        firstRows={12}
      />
    </Section>
  );
}

const isOutdrawn = ({ wrong, right }: ItemSummary): boolean => wrong[0]?.count > Math.max(1, right);

/** A wrong key bends every call on its skills, so it is raised above them. A hard item seldom goes two to one. */
export function DoubtfulKeys({ items }: { items: readonly ItemSummary[] }): VNode | null {
  const names = items
    .filter(({ wrong, right }) => wrong[0]?.count > Math.max(2, 2 * right))
    .map(({ name }) => name);
  if (names.length === 0) return null;
  return (
    <p class="notices warning">
      Check the key of {quoteList(names, 3)}: <a href="#items">one wrong answer</a> drew over twice as many
      students as the right one.
    </p>
  );
}

function wrongOptions(item: ItemSummary): VNode {
  const { wrong } = item;
  return (
    <>
      <ul class="answers">
        {wrong.slice(0, MAX_WRONG_OPTIONS).map(({ option, count }, rank) => (
          <li class={rank === 0 && count > 1 ? "wrong" : undefined}>
            {option} <small>× {number(count)}</small>
          </li>
        ))}
      </ul>
      {isOutdrawn(item) && <Flag>drew more than the right answer: check the key</Flag>}
    </>
  );
}
