import Papa from "papaparse";
import { guardText } from "../../shared/tables/cells.ts";
import type { Rows } from "../reports/score-exports.ts";

/** Without the mark, Excel reads a CSV file in the system's old encoding. */
export function withByteOrderMark(file: File): File {
  return new File(["\ufeff", file], file.name);
}

/** A table made in the page, as a file that the server or a spreadsheet reads like any other. */
export function csvFile(name: string, { columns, rows }: Rows): File {
  const guarded = [columns, ...rows].map((cells) =>
    cells.map((cell) => (typeof cell === "string" ? guardText(cell) : cell)),
  );
  return withByteOrderMark(new File([Papa.unparse(guarded)], name));
}
