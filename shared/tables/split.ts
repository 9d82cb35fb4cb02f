import type { Cells } from "./cells.ts";

const LINE_END = 0x0a;
const QUOTE = 0x22;
/** The text's code units, which are quicker to go through than a string. */
const UNITS = new Uint16Array(2 ** 16);

/**
 * The rows of a short text's whole lines, unless some quoted cell holds a quote or is followed by anything. That
 * is nearly all of a large file, for which Papa Parse, which takes the rest, needs four times as long.
 */
export function splitPlainLines(text: string, separator: string): Cells[] | undefined {
  const [units, length, separating] = [UNITS, text.lastIndexOf("\n") + 1, separator.charCodeAt(0)];
  if (length > units.length) return undefined;
  Buffer.from(units.buffer).write(text, "utf16le");
  const rows: Cells[] = [];
  let cells: string[] = [];
  for (let start = 0; start < length; ) {
    // A copy has the likely length. And as the first rows are kept, V8 would put all made by `[]` with its old objects.
    cells = cells.slice();
    let count = 0;
    for (let ending = separating; ending === separating; count++) {
      let end = start;
      if (units[start] === QUOTE) {
        end = text.indexOf('"', start + 1) + 1;
        if (end === 0 || end >= length || (units[end] !== separating && units[end] !== LINE_END))
          return undefined;
        cells[count] = text.slice(start + 1, end - 1);
      } else {
        while (units[end] !== separating && units[end] !== LINE_END) end++;
        cells[count] = end === start + 1 ? String.fromCharCode(units[start]) : text.slice(start, end);
      }
      ending = units[end];
      start = end + 1;
    }
    if (count < cells.length) cells.length = count;
    rows.push(cells);
  }
  return rows;
}
