import type { VNode } from "preact";
import type { Entrant } from "../../../shared/pipeline/taking/schemas.ts";

/** A line for each student, as a spreadsheet's columns paste: id, name and group. */
export function entrantsIn(text: string): Entrant[] {
  const rows = text
    .split("\n")
    .filter((line) => line.trim() !== "")
    .map((line) => line.split("\t").map((cell) => cell.trim()));
  const hasTitles = /^(student ?)?(id|name)$|^student$/i.test(rows[0]?.[0] ?? "");
  return rows
    .slice(Number(hasTitles))
    .map(([id, name, group]) => ({ id, name: name || undefined, group: group || undefined }));
}

export function linesOf(students: readonly Entrant[]): string {
  return [
    ...new Map(students.map(({ id, name, group }) => [id, [id, name, group].join("\t").trim()])).values(),
  ].join("\n");
}

interface Props {
  readonly text: string;
  readonly rows: number;
  readonly onText: (text: string) => void;
}

export function ClassField({ text, rows, onText }: Props): VNode {
  return (
    <>
      <label class="whole">
        Students, one to a line
        <textarea required rows={rows} value={text} onInput={(event) => onText(event.currentTarget.value)} />
      </label>
      <p class="note whole">
        Type names or ids, as your other files have them, or paste a spreadsheet's columns: id, name, group.
      </p>
    </>
  );
}
