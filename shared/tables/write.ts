import type { SheetData } from "write-excel-file/node";
import type { Cell, Factor, Sheet, SheetColumn } from "../contracts/files.ts";
import { remembered } from "../contracts/remembered.ts";
import { clamp } from "../numerics/statistics.ts";
import { guardText } from "./cells.ts";
import { tooLarge } from "./limits.ts";

const CHUNK_BYTES = 1 << 18;
/** Room for any number with its separator. */
const NUMBER_BYTES = 32;
const MAX_XLSX_CELLS = 3_000_000;
const MAX_XLSX_ROWS = 1_048_575;
const [LINE_END, POINT, MINUS, ZERO] = Buffer.from("\n.-0");
const POWERS_OF_TEN = Int32Array.from({ length: 10 }, (_, exponent) => 10 ** exponent);

/** By character code: 1 where it can start a cell without quotes or a guard, and 2 where it can go on with one. */
const PLAIN = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return /\w/.test(character) ? 3 : /[ .@:/()+-]/.test(character) ? 2 : 0;
});

/** UTF-8 CSV, a piece at a time. Numbers go straight into bytes, since a string for each would take most of the time. */
export function* csvChunks({ columns, rowCount }: Sheet, separator: "," | "\t" = ","): Iterable<Uint8Array> {
  const writer = new CsvWriter(columns, separator.charCodeAt(0));
  writer.writeHeader();
  for (let row = 0; row < rowCount; ) {
    row = writer.writeRows(row, rowCount);
    if (row < rowCount) yield writer.take();
  }
  yield writer.take();
}

const BYTE_ORDER_MARK = Uint8Array.of(0xef, 0xbb, 0xbf);

/**
 * For a file that a person opens. Excel takes it for UTF-8 only if it starts with a byte-order mark, which
 * some programs trip over, so a table of plain ASCII goes without.
 */
export function* csvFileChunks(sheet: Sheet, separator?: "," | "\t"): Iterable<Uint8Array> {
  if (sheet.columns.some((column) => needsUnicode(column, sheet.rowCount))) yield BYTE_ORDER_MARK;
  yield* csvChunks(sheet, separator);
}

function needsUnicode({ name, cell, decimals, isAscii, factor }: SheetColumn, rowCount: number): boolean {
  const isBeyondAscii = (value: Cell): boolean => typeof value === "string" && /[^\t-~]/.test(value);
  const mayHoldText = decimals === undefined && !isAscii && (factor?.levels.some(isBeyondAscii) ?? true);
  for (let row = 0; mayHoldText && row < rowCount; row++) if (isBeyondAscii(cell(row))) return true;
  return isBeyondAscii(name);
}

export function csvBytes(sheet: Sheet): Uint8Array {
  return Buffer.concat([...csvChunks(sheet)]);
}

/** A workbook of one sheet, in which every string is a text cell. */
export function xlsxBytes(sheet: Sheet): Promise<Uint8Array> {
  return workbookBytes({ Sheet1: sheet });
}

/** The same with several sheets, by name. */
export async function workbookBytes(sheets: Readonly<Record<string, Sheet>>): Promise<Uint8Array> {
  const worksheets = Object.entries(sheets).map(([name, sheet]) => ({ sheet: name, ...worksheet(sheet) }));
  const { default: writeWorkbook } = await import("write-excel-file/node");
  return writeWorkbook(worksheets).toBuffer();
}

function worksheet({ columns, rowCount }: Sheet): {
  data: SheetData;
  columns: { width: number }[];
  stickyRowsCount: number;
} {
  const maxRows = Math.min(MAX_XLSX_ROWS, Math.floor(MAX_XLSX_CELLS / columns.length));
  if (rowCount > maxRows) throw tooLarge("rows for a workbook this wide", maxRows, {}, "Write CSV instead.");
  const header = columns.map(({ name }) => ({ value: name, type: String, fontWeight: "bold" as const }));
  const rows = Array.from({ length: rowCount }, (_, row) =>
    columns.map((column) => {
      const value = column.cell(row);
      if (typeof value === "string") return { value, type: String, format: "@" };
      return value === null || !Number.isFinite(value) ? null : rounded(value, column.decimals);
    }),
  );
  const widths = columns.map(({ name }) => ({ width: clamp(name.length + 2, 12, 40) }));
  return { data: [header, ...rows], columns: widths, stickyRowsCount: 1 };
}

function rounded(value: number, decimals: number | undefined): number {
  return decimals === undefined ? value : Math.round(value * 10 ** decimals) / 10 ** decimals;
}

/** Per level, its bytes as three words, and then its length plus one; 0 until it is met. */
const spellingsOf = remembered((levels: readonly Cell[]) => new Int32Array(4 * levels.length));
const SPELLING_BYTES = 12;
const NO_SPELLINGS = new Int32Array();

interface Speller extends Partial<Pick<Factor, "levelAt">> {
  readonly spellings: Int32Array;
}

class CsvWriter {
  private bytes = Buffer.allocUnsafe(NUMBER_BYTES);
  private view = new DataView(this.bytes.buffer, this.bytes.byteOffset);
  private end = 0;

  /** All of one shape, since properties are slow to read from several. */
  private readonly columns: readonly (Omit<SheetColumn, "factor"> & Speller)[];

  constructor(
    columns: readonly SheetColumn[],
    private readonly separator: number,
  ) {
    this.columns = columns.map(({ name, cell, decimals, factor }) => ({
      name,
      cell,
      decimals,
      levelAt: factor?.levelAt,
      spellings: factor ? spellingsOf(factor.levels) : NO_SPELLINGS,
    }));
  }

  writeHeader(): void {
    for (const { name } of this.columns) this.writeCell(name);
    this.endRow();
  }

  /** Writes rows until a chunk is full, and returns the next row. */
  writeRows(from: number, rowCount: number): number {
    const { columns } = this;
    let row = from;
    for (; row < rowCount && this.end < CHUNK_BYTES; row++) {
      for (let at = 0; at < columns.length; at++) {
        const { cell, decimals, levelAt, spellings } = columns[at];
        const place = levelAt ? 4 * levelAt(row) : -1;
        if (place < 0) this.writeCell(cell(row), decimals);
        else if (spellings[place + 3] > 0) this.writeSpelling(spellings, place);
        else this.learnSpelling(cell(row), decimals, spellings, place);
      }
      this.endRow();
    }
    return row;
  }

  take(): Uint8Array {
    const chunk = Buffer.from(this.bytes.subarray(0, this.end));
    this.end = 0;
    return chunk;
  }

  private endRow(): void {
    if (this.end > 0) this.bytes[this.end - 1] = LINE_END;
  }

  private reserve(count: number): void {
    if (this.end + count <= this.bytes.length) return;
    this.bytes = Buffer.concat([this.bytes], 2 * (this.end + count));
    this.view = new DataView(this.bytes.buffer, this.bytes.byteOffset);
  }

  private writeCell(value: Cell, decimals?: number): void {
    this.reserve(NUMBER_BYTES);
    if (typeof value === "string") this.writeText(value);
    else if (value !== null) this.writeNumber(value, decimals);
    this.bytes[this.end++] = this.separator;
  }

  private learnSpelling(
    value: Cell,
    decimals: number | undefined,
    spellings: Int32Array,
    place: number,
  ): void {
    const start = this.end;
    this.writeCell(value, decimals);
    if (this.end - 1 - start > SPELLING_BYTES) return;
    for (let word = 0; word < 3; word++) spellings[place + word] = this.view.getInt32(start + 4 * word, true);
    spellings[place + 3] = this.end - start;
  }

  private writeSpelling(spellings: Int32Array, place: number): void {
    this.reserve(NUMBER_BYTES);
    const { view, end } = this;
    view.setInt32(end, spellings[place], true);
    view.setInt32(end + 4, spellings[place + 1], true);
    view.setInt32(end + 8, spellings[place + 2], true);
    this.end = end + spellings[place + 3];
    this.bytes[this.end - 1] = this.separator;
  }

  private writeText(text: string): void {
    this.reserve(3 * text.length + NUMBER_BYTES);
    const { bytes, end } = this;
    let length = 0;
    for (; length < text.length; length++) {
      const code = text.charCodeAt(length);
      if (code >= PLAIN.length || (PLAIN[code] & (length === 0 ? 1 : 2)) === 0) break;
      bytes[end + length] = code;
    }
    this.end += length === text.length ? length : bytes.write(quoted(guardText(text)), end);
  }

  private writeNumber(value: number, decimals: number | undefined): void {
    let places = decimals ?? 0;
    const scaled = Math.round(value * POWERS_OF_TEN[places]);
    if (!(Math.abs(scaled) < 1e9) || (decimals === undefined && scaled !== value)) {
      if (Number.isFinite(value)) this.end += this.bytes.write(String(rounded(value, decimals)), this.end);
      return;
    }
    const { bytes } = this;
    if (scaled < 0) bytes[this.end++] = MINUS;
    let digits = Math.abs(scaled) | 0;
    for (; places > 0 && digits % 10 === 0; places--) digits = (digits / 10) | 0;
    let count = places + 1;
    while (count < 9 && digits >= POWERS_OF_TEN[count]) count++;
    let at = this.end + count + (places > 0 ? 1 : 0);
    this.end = at;
    for (let written = 1; written <= count; written++) {
      const rest = (digits / 10) | 0;
      bytes[--at] = ZERO + digits - 10 * rest;
      digits = rest;
      if (written === places) bytes[--at] = POINT;
    }
  }
}

/** Semicolons and tabs are quoted too: where they separate cells, `a;=1+1` would end in a formula. */
function quoted(text: string): string {
  return /[",;\t\r\n]|^ /.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
