import { nameOf } from "../words.ts";
import { type Column, textColumn } from "./data-table.tsx";

interface Student {
  readonly id: string;
  readonly name?: string;
  readonly group?: string;
}

/** Who a row is: their name, with the id and the group where any of these students has a name or a group. */
export function studentColumns<Row extends Student>(students: readonly Row[]): Column<Row>[] {
  return [
    textColumn<Row>(
      "Student",
      nameOf,
      students.some((student) => nameOf(student).includes(" ")) ? "prose" : undefined,
    ),
    ...(students.some(({ id, name = id }) => name !== id)
      ? [textColumn<Row>("Id", ({ id }) => id, "minor")]
      : []),
    ...(students.some(({ group }) => group)
      ? [textColumn<Row>("Group", ({ group }) => group ?? "", "minor")]
      : []),
  ];
}

export function searchText({ id, name = "", group = "" }: Student): string {
  return `${name} ${id} ${group}`;
}
