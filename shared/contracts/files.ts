/** A user's file. The name appears in messages; the content alone decides how it is read. */
export interface SourceFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** Of files that other programs read: an exported card, a batch's error and the stack's record. They have no checksum. */
export const PUBLIC_FORMAT = 1;

/** A later file of answers, kept for retraining. */
export interface Batch extends SourceFile {
  /** The teacher's judgements of its students. */
  readonly labels?: SourceFile;
  /** The corrections with which it was first read, as JSON. */
  readonly reading?: SourceFile;
}

/** Something the user should know about a result that is nonetheless usable. */
export interface Notice {
  readonly code: string;
  readonly message: string;
}

export type Cell = string | number | null;

/** A table to write. Cells are made on demand, so a million rows need not exist at once. */
export interface Sheet {
  readonly rowCount: number;
  readonly columns: readonly SheetColumn[];
}

export interface SheetColumn {
  readonly name: string;
  /** Numbers in this column are written with at most this many decimals. */
  readonly decimals?: number;
  /** Its text is known to be ASCII, which saves a writer from looking. */
  readonly isAscii?: boolean;
  /** The same cells as positions among a few levels, so that a writer spells each level once. */
  readonly factor?: Factor;
  cell(row: number): Cell;
}

export interface Factor {
  readonly levels: readonly Cell[];
  levelAt(row: number): number;
}

export function factorColumn(
  { name, decimals }: Pick<SheetColumn, "name" | "decimals">,
  factor: Factor,
): SheetColumn {
  return { name, decimals, factor, cell: (row) => factor.levels[factor.levelAt(row)] };
}
