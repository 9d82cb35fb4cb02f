import type { VNode } from "preact";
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

function wrongOptions({ wrong, right }: ItemSummary): VNode {
  return (
    <>
      <ul class="answers">
        {wrong.slice(0, MAX_WRONG_OPTIONS).map(({ option, count }, rank) => (
          <li class={rank === 0 && count > 1 ? "wrong" : undefined}>
            {option} <small>× {number(count)}</small>
          </li>
        ))}
      </ul>
      {wrong[0]?.count > Math.max(1, right) && <Flag>drew more than the right answer: check the key</Flag>}
    </>
  );
}
