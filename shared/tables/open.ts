import { ensureString } from "ensure-string";
import { InputError } from "../contracts/errors.ts";
import type { SourceFile } from "../contracts/files.ts";
import { csvGrid } from "./csv.ts";
import type { Grid } from "./grid.ts";
import { MAX_FILE_BYTES, tooLarge } from "./limits.ts";

const ZIP_SIGNATURE = [0x50, 0x4b, 0x03, 0x04];
const OLD_OFFICE_SIGNATURE = [0xd0, 0xcf, 0x11, 0xe0];
const SNIFFED_CHARACTERS = 4096;

/** The content decides the format, because platforms name tab-separated text `.xls`. */
export async function openGrid(file: SourceFile, expected: ReadonlySet<string>): Promise<Grid> {
  const { name, bytes } = file;
  if (bytes.length > MAX_FILE_BYTES) throw tooLarge("bytes", MAX_FILE_BYTES, { file: name });
  const startsWith = (signature: number[]): boolean => signature.every((byte, at) => bytes[at] === byte);
  if (startsWith(ZIP_SIGNATURE)) return (await import("./workbook.ts")).workbookGrid(file, expected);
  if (startsWith(OLD_OFFICE_SIGNATURE)) throw notATable(name, "an old .xls workbook, or one with a password");
  const text = ensureString(bytes);
  const start = text.slice(0, SNIFFED_CHARACTERS);
  if (start.includes("\0") || start.startsWith("%PDF")) throw notATable(name, "not text");
  if (/^\s*(?:<(?:!doctype|html|table|\?xml)|\[\s*[[{]|\{\s*")/i.test(start))
    throw notATable(name, "HTML, XML or JSON");
  return csvGrid(name, text, expected);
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
