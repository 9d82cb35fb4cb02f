import type { ComponentChildren, VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useMedium } from "./medium.tsx";
import { usePortion } from "./portion.tsx";

type SortKey = string | number | null | undefined;

export interface Column<Row> {
  readonly heading: string;
  readonly cell: (row: Row) => ComponentChildren;
  /** Makes the column sortable. Rows without a key come last in either direction. */
  readonly sortKey?: (row: Row) => SortKey;
  readonly class?: string;
}

/** A sortable, right-aligned column of numbers. */
export function numberColumn<Row>(
  heading: string,
  value: (row: Row) => number | null | undefined,
  format: (value: number) => string,
): Column<Row> {
  const cell = (row: Row): string => {
    const found = value(row);
    return found === null || found === undefined ? "–" : format(found);
  };
  return { heading, cell, sortKey: value, class: "number" };
}

export function textColumn<Row>(heading: string, text: (row: Row) => string, style?: string): Column<Row> {
  return { heading, cell: text, sortKey: text, class: style };
}

interface Order {
  readonly column: number;
  readonly direction: "ascending" | "descending";
}

interface Props<Row> {
  readonly label: string;
  /** The first column names each row. */
  readonly columns: readonly Column<Row>[];
  readonly rows: readonly Row[];
  readonly class?: string;
  readonly firstRows?: number;
}

export function DataTable<Row>({ label, columns, rows, class: style, firstRows = 40 }: Props<Row>): VNode {
  const [order, setOrder] = useState<Order>();
  const sorted = useMemo(() => sortedRows(rows, columns, order), [rows, columns, order]);
  const { shown, more } = usePortion(sorted, firstRows);
  return (
    <>
      <Scroller label={label}>
        <table class={style}>
          <thead>
            <tr>
              {columns.map((column, index) => (
                <Heading column={column} index={index} order={order} onSort={rows.length > 2 && setOrder} />
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((row) => (
              <TableRow columns={columns} row={row} />
            ))}
          </tbody>
        </table>
      </Scroller>
      {more}
    </>
  );
}

export function TableRow<Row>({
  columns: [first, ...others],
  row,
}: Pick<Props<Row>, "columns"> & { row: Row }): VNode {
  return (
    <tr>
      <th scope="row" class={first.class}>
        {first.cell(row)}
      </th>
      {others.map((column) => (
        <td class={column.class}>{column.cell(row)}</td>
      ))}
    </tr>
  );
}

/** Lets something wide scroll sideways on a phone, and by keyboard too. */
export function Scroller({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    // biome-ignore lint/a11y: a scrolling box must take the focus, and is no landmark or form group
    <div class="scroller" role="group" aria-label={label} tabIndex={0}>
      {children}
    </div>
  );
}

interface HeadingProps<Row> {
  readonly column: Column<Row>;
  readonly index: number;
  readonly order?: Order;
  readonly onSort: false | ((order: Order) => void);
}

function Heading<Row>({ column, index, order, onSort }: HeadingProps<Row>): VNode {
  // A button in a heading goes blank where the heading repeats on later sheets of paper.
  const live = useMedium() === "screen";
  const direction = order?.column === index ? order.direction : undefined;
  const next: Order = { column: index, direction: direction === "ascending" ? "descending" : "ascending" };
  return (
    <th scope="col" class={column.class} aria-sort={direction}>
      {live && onSort && column.sortKey ? (
        <button type="button" class="sort" onClick={() => onSort(next)}>
          <span>{column.heading}</span>
        </button>
      ) : (
        <span>{column.heading}</span>
      )}
    </th>
  );
}

const naturalOrder = new Intl.Collator(undefined, { numeric: true });

function sortedRows<Row>(
  rows: readonly Row[],
  columns: readonly Column<Row>[],
  order?: Order,
): readonly Row[] {
  const sortKey = order && columns[order.column]?.sortKey;
  if (!sortKey) return rows;
  const sign = order.direction === "ascending" ? 1 : -1;
  const keyed = rows.map((row) => ({ row, key: sortKey(row) ?? null }));
  keyed.sort(({ key: a }, { key: b }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return sign * (typeof a === "number" ? a - Number(b) : naturalOrder.compare(a, String(b)));
  });
  return keyed.map(({ row }) => row);
}
