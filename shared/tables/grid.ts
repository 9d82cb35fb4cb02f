import type { Notice } from "../contracts/files.ts";
import type { Cells } from "./cells.ts";

/** A file's cells before anything is known of its header. */
export interface Grid {
  /** No fewer than its rows, and known without parsing them. */
  readonly lineCount: number;
  /** Absent for a workbook. */
  readonly separator?: string;
  readonly notices: readonly Notice[];
  /** Every row, empty ones too, a batch at a time. Each call starts again. */
  batches(): Iterable<readonly Cells[]>;
}

export function heldGrid(rows: readonly Cells[], notices: readonly Notice[] = []): Grid {
  return { lineCount: rows.length, notices, batches: () => [rows] };
}
