import type { VNode } from "preact";
import { ITEM_FLAG_WORDS, type ItemCheck } from "../../../shared/kinds/mastery/checks/checks.ts";
import { Interval } from "../parts/bars.tsx";
import { type Column, DataTable, numberColumn, textColumn } from "../parts/data-table.tsx";
import { Flag, Section } from "../parts/layout.tsx";
import { fixed } from "../words.ts";

const COLUMNS: Column<ItemCheck>[] = [
  {
    ...textColumn<ItemCheck>("Item", ({ item }) => item, "prose"),
    cell: ({ item, skills, flags }) => (
      <>
        <strong>{item}</strong>{" "}
        {flags.map((flag) => (
          <Flag>{ITEM_FLAG_WORDS[flag]}</Flag>
        ))}
        <small class="block">{skills.join(" · ")}</small>
      </>
    ),
  },
  { heading: "Success by pattern", cell: (item) => <Patterns item={item} /> },
  numberColumn("Guess", ({ guess }) => guess, fixed),
  numberColumn("Slip", ({ slip }) => slip, fixed),
  numberColumn("Discrimination", ({ discrimination }) => discrimination, fixed),
  numberColumn("Share right", ({ rightShare }) => rightShare, fixed),
];

export function Items({ items }: { items: readonly ItemCheck[] }): VNode {
  const flaggedFirst = items.toSorted((a, b) => Math.sign(b.flags.length) - Math.sign(a.flags.length));
  return (
    <Section
      id="items"
      title="Items"
      lead="A pattern has a digit for each of the item's skills, in the order listed: 1 is mastered. Each chance comes with its 95% interval. Guess is the chance of success with no skill, slip of failure with all, and discrimination is 1 − guess − slip. Flagged items come first."
    >
      <DataTable label="Items" columns={COLUMNS} rows={flaggedFirst} />
    </Section>
  );
}

function Patterns({ item }: { item: ItemCheck }): VNode {
  return (
    <ul class="patterns">
      {item.patterns.map(({ pattern, chance, low, high }) => (
        <li>
          <code>{pattern}</code> <Interval low={low} high={high} point={chance} />{" "}
          <span>
            {fixed(chance)}{" "}
            <small>
              {fixed(low)}–{fixed(high)}
            </small>
          </span>
        </li>
      ))}
    </ul>
  );
}
