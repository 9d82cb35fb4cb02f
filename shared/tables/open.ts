import { ensureString } from "ensure-string";
import { InputError } from "../contracts/errors.ts";
import type { SourceFile } from "../contracts/files.ts";
import { csvGrid, type Pieces, startOf } from "./csv.ts";
import type { Grid } from "./grid.ts";
import { MAX_FILE_BYTES, MAX_WHOLE_BYTES, tooLarge } from "./limits.ts";

const ZIP_SIGNATURE = [0x50, 0x4b, 0x03, 0x04];
const OLD_OFFICE_SIGNATURE = [0xd0, 0xcf, 0x11, 0xe0];
const SNIFFED_CHARACTERS = 4096;

const PIECE_BYTES = 3 * 2 ** 15;

/** A file that is read a part at a time, and whole only by whoever asks for its `bytes`. */
export interface FileOnDisk extends SourceFile {
  readonly size: number;
  read(start: number, end: number): Uint8Array;
}

type Parts = Pick<FileOnDisk, "size" | "read">;

/** The content decides the format, because platforms name tab-separated text `.xls`. */
export async function openGrid(file: SourceFile | FileOnDisk, expected: ReadonlySet<string>): Promise<Grid> {
  const { name } = file;
  const parts: Parts =
    "read" in file
      ? file
      : { size: file.bytes.length, read: (start, end) => file.bytes.subarray(start, end) };
  if (parts.size > MAX_FILE_BYTES) throw tooLarge("bytes", MAX_FILE_BYTES, { file: name });
  const head = parts.read(0, SNIFFED_CHARACTERS);
  const startsWith = (signature: number[]): boolean => signature.every((byte, at) => head[at] === byte);
  if (startsWith(ZIP_SIGNATURE)) return (await import("./workbook.ts")).workbookGrid(file, expected);
  if (startsWith(OLD_OFFICE_SIGNATURE)) throw notATable(name, "an old .xls workbook, or one with a password");
  // Zero bytes belong to characters of two bytes, among which no single byte shows where to cut.
  const text =
    parts.size <= MAX_WHOLE_BYTES || head.includes(0) ? [ensureString(file.bytes)] : piecesOf(parts);
  const start = startOf(text, SNIFFED_CHARACTERS);
  if (start.includes("\0") || start.startsWith("%PDF")) throw notATable(name, "not text");
  if (/^\s*(?:<(?:!doctype|html|table|\?xml)|\[\s*[[{]|\{\s*")/i.test(start))
    throw notATable(name, "HTML, XML or JSON");
  return csvGrid(name, text, expected);
}

/** No cut is made before a byte 10xxxxxx, which in UTF-8 carries a character on. */
function piecesOf({ size, read }: Parts): Pieces {
  return {
    *[Symbol.iterator]() {
      for (let start = 0; start < size; ) {
        const bytes = read(start, start + PIECE_BYTES);
        const cut = start + bytes.length < size ? bytes.findLastIndex((byte) => (byte & 0xc0) !== 0x80) : -1;
        const length = cut > 0 ? cut : bytes.length;
        yield ensureString(bytes.subarray(0, length));
        start += length;
      }
    },
  };
}

function notATable(file: string, what: string): InputError {
  return new InputError(
    "unreadable-file",
    `the file is ${what}. Save the table as .xlsx or as CSV in UTF-8.`,
    {
      file,
    },
  );
}
