import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { type Column, Scroller, TableRow } from "../../views/parts/data-table.tsx";
import { usePortion } from "../../views/parts/portion.tsx";

/** What a cell needs to be one stop of the grid's arrow keys. */
export interface CellPlace {
  readonly tabIndex: number;
  readonly onFocus: () => void;
}

interface Props<Row> {
  readonly label: string;
  readonly rows: readonly Row[];
  readonly keyOf: (row: Row) => string;
  readonly first: Column<Row>;
  readonly skills: readonly string[];
  readonly cell: (row: Row, skill: string, place: CellPlace) => ComponentChildren;
  /** Columns after the skills. */
  readonly others?: readonly Column<Row>[];
}

/** Past this, a phone turns the skills' names on their side. */
const MAX_UNROTATED_SKILLS = 2;
/** Up to here a desktop shows the whole grid, with no box of its own to scroll in. */
const MAX_FITTING_SKILLS = 5;

const MOVES: Readonly<Record<string, readonly [number, number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Rows by skills. The ticks are one stop for Tab, and the arrow keys move among them. */
export function TickGrid<Row>({ label, rows, keyOf, first, skills, cell, others = [] }: Props<Row>): VNode {
  const [[focusRow, focusSkill], setFocus] = useState([0, 0]);
  const { shown, more } = usePortion(rows, 100);
  const placeOf = (row: number, skill: number): CellPlace => ({
    tabIndex:
      row === Math.min(focusRow, shown.length - 1) && skill === Math.min(focusSkill, skills.length - 1)
        ? 0
        : -1,
    onFocus: () => setFocus([row, skill]),
  });
  const columnsAt = (at: number): Column<Row>[] => [
    first,
    ...skills.map((skill, column) => ({
      heading: skill,
      class: "tick",
      cell: (row: Row) => cell(row, skill, placeOf(at, column)),
    })),
    ...others,
  ];
  return (
    <>
      <Scroller label={label}>
        <table
          class={`ticks ${skills.length > MAX_UNROTATED_SKILLS ? "many" : ""} ${skills.length > MAX_FITTING_SKILLS ? "wide" : ""}`}
        >
          <thead>
            <tr>
              {columnsAt(0).map(({ heading, class: style }) => (
                <th scope="col" class={style === "tick" ? "skill" : undefined}>
                  <span>{heading}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody onKeyDown={moveFocus}>
            {shown.map((row, at) => (
              <TableRow key={keyOf(row)} columns={columnsAt(at)} row={row} />
            ))}
          </tbody>
        </table>
      </Scroller>
      {more}
    </>
  );
}

/** In a text field, left and right belong to the text, and Enter goes down as in a spreadsheet. */
function moveFocus(event: KeyboardEvent): void {
  const from = (event.target as HTMLElement).closest("td");
  const isTick = from?.classList.contains("tick");
  const [down, right] = MOVES[event.key === "Enter" && !isTick ? "ArrowDown" : event.key] ?? [];
  if (!from || down === undefined || (!isTick && right !== 0)) return;
  event.preventDefault();
  const { rows } = event.currentTarget as HTMLTableSectionElement;
  const row = rows[(from.parentElement as HTMLTableRowElement).sectionRowIndex + down];
  const to = row?.cells[from.cellIndex + right];
  if (to?.tagName === "TD") to.querySelector<HTMLElement>("input, button")?.focus();
}
