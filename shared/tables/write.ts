import type { SheetData } from "write-excel-file/node";
import type { Cell, Sheet, SheetColumn } from "../contracts/files.ts";
import { clamp } from "../numerics/statistics.ts";
import { guardText } from "./cells.ts";
import { tooLarge } from "./limits.ts";

const CHUNK_BYTES = 1 << 18;
/** Room for any number with its separator. */
const NUMBER_BYTES = 32;
const MAX_SPELLINGS = 100;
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

function needsUnicode({ name, cell, decimals, isAscii }: SheetColumn, rowCount: number): boolean {
  const isBeyondAscii = (value: Cell): boolean => typeof value === "string" && /[^\t-~]/.test(value);
  const mayHoldText = decimals === undefined && !isAscii;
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

class CsvWriter {
  private bytes = Buffer.allocUnsafe(NUMBER_BYTES);
  private view = new DataView(this.bytes.buffer, this.bytes.byteOffset);
  private end = 0;
  /** The texts met in `isAscii` columns, which have a few that repeat, as four words of bytes and their count. */
  private readonly spellings = new Map<string, Int32Array>();

  constructor(
    private readonly columns: readonly SheetColumn[],
    private readonly separator: number,
  ) {}

  writeHeader(): void {
    for (const { name } of this.columns) this.writeCell(name);
    this.endRow();
  }

  /** Writes rows until a chunk is full, and returns the next row. */
  writeRows(from: number, rowCount: number): number {
    // Columns come in several shapes, which makes their properties slow to read.
    const cells = this.columns.map(({ cell }) => cell);
    const decimals = this.columns.map(({ decimals }) => decimals);
    const repeats = this.columns.map(({ isAscii }) => isAscii);
    let row = from;
    for (; row < rowCount && this.end < CHUNK_BYTES; row++) {
      for (let at = 0; at < cells.length; at++) this.writeCell(cells[at](row), decimals[at], repeats[at]);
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

  private writeCell(value: Cell, decimals?: number, repeats?: boolean): void {
    this.reserve(NUMBER_BYTES);
    if (typeof value === "string" && repeats) this.writeRepeated(value);
    else if (typeof value === "string") this.writeText(value);
    else if (value !== null && decimals === 4 && value >= 0 && value <= 1) this.writeShare(value);
    else if (value !== null) this.writeNumber(value, decimals);
    this.bytes[this.end++] = this.separator;
  }

  private writeRepeated(text: string): void {
    const { view, end } = this;
    const known = this.spellings.get(text);
    if (known) {
      for (let word = 0; word < 4; word++) view.setInt32(end + 4 * word, known[word], true);
      this.end += known[4];
      return;
    }
    this.writeText(text);
    if (this.end - end > 16 || this.spellings.size === MAX_SPELLINGS) return;
    const words = [0, 4, 8, 12].map((offset) => this.view.getInt32(end + offset, true));
    this.spellings.set(text, Int32Array.of(...words, this.end - end));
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

  /** Most numbers are shares, to four decimals. No branch depends on their digits, which the processor could not predict. */
  private writeShare(share: number): void {
    const { bytes, end } = this;
    let length = 1;
    let rest = (share * 10_000 + 0.5) | 0;
    for (let place = 5; place > 1; place--) {
      const digit = rest % 10;
      rest = (rest / 10) | 0;
      bytes[end + place] = ZERO + digit;
      length = Math.max(length, (-digit >> 31) & (place + 1));
    }
    bytes[end] = ZERO + rest;
    bytes[end + 1] = POINT;
    this.end += length;
  }
}

/** Semicolons and tabs are quoted too: where they separate cells, `a;=1+1` would end in a formula. */
function quoted(text: string): string {
  return /[",;\t\r\n]|^ /.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
