import { TextDecoder } from "@exodus/bytes/encoding-lite.js";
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
  const head = parts.read(0, ZIP_SIGNATURE.length);
  const startsWith = (signature: number[]): boolean => signature.every((byte, at) => head[at] === byte);
  if (startsWith(ZIP_SIGNATURE)) return (await import("./workbook.ts")).workbookGrid(file, expected);
  if (startsWith(OLD_OFFICE_SIGNATURE)) throw notATable(name, "an old .xls workbook, or one with a password");
  if (parts.size > MAX_WHOLE_BYTES) {
    try {
      return textGrid(name, utf8Pieces(parts), expected);
    } catch (error) {
      // Counting its lines went through all of it. What is not UTF-8 throughout is decoded whole, like any other file.
      if (!(error instanceof TypeError)) throw error;
    }
  }
  return textGrid(name, [ensureString(file.bytes)], expected);
}

function textGrid(name: string, text: Pieces, expected: ReadonlySet<string>): Grid {
  const start = startOf(text, SNIFFED_CHARACTERS);
  if (start.includes("\0") || start.startsWith("%PDF")) throw notATable(name, "not text");
  if (/^\s*(?:<(?:!doctype|html|table|\?xml)|\[\s*[[{]|\{\s*")/i.test(start))
    throw notATable(name, "HTML, XML or JSON");
  return csvGrid(name, text, expected);
}

function utf8Pieces({ size, read }: Parts): Pieces {
  return {
    *[Symbol.iterator]() {
      const decoder = new TextDecoder("utf-8", { fatal: true });
      for (let start = 0; start < size; start += PIECE_BYTES)
        yield decoder.decode(read(start, start + PIECE_BYTES), { stream: start + PIECE_BYTES < size });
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
