import type { Sheet } from "../../../shared/contracts/files.ts";
import { textTable } from "./table.ts";

const STATUSES = ["mastered", "uncertain", "not yet", "no evidence"];
const STATUS_COLUMN = / status$/;

/** How many students have each status, per skill. Counted in the sheet, which makes no record for each student. */
export function classCountsText({ columns, rowCount }: Sheet): string {
  const rows = columns
    .filter(({ name, decimals }) => STATUS_COLUMN.test(name) && decimals === undefined)
    .map(({ name, cell }) => {
      const counts = STATUSES.map(() => 0);
      for (let row = 0; row < rowCount; row++) counts[STATUSES.indexOf(cell(row) as string)]++;
      return [name.replace(STATUS_COLUMN, ""), ...counts];
    });
  return textTable(["skill", ...STATUSES], rows);
}
