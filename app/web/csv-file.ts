import Papa from "papaparse";
import { guardText } from "../../shared/tables/cells.ts";
import type { Rows } from "../reports/score-exports.ts";

/** A table made in the page, as a file that the server or a spreadsheet reads like any other. */
export function csvFile(name: string, { columns, rows }: Rows): File {
  const guarded = [columns, ...rows].map((cells) =>
    cells.map((cell) => (typeof cell === "string" ? guardText(cell) : cell)),
  );
  return new File([Papa.unparse(guarded)], name);
}
