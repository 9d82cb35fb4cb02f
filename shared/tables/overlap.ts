import { InputError } from "../contracts/errors.ts";
import type { SourceFile } from "../contracts/files.ts";
import { cellAt } from "./cells.ts";
import { STUDENT_TITLES } from "./columns.ts";
import { openRows } from "./rows.ts";

/** Two classes numbered alike share a row here and there by chance, and in a log of answers about half of them. */
const MOST = 0.8;

/** Whether `later` is a corrected or longer copy of `earlier`: it still has most of its rows, in any order. */
export async function sharesMostRows(earlier: SourceFile, later: SourceFile): Promise<boolean> {
  if (Buffer.compare(earlier.bytes, later.bytes) === 0) return true;
  try {
    const [before, after] = [await rowTexts(earlier), new Set(await rowTexts(later))];
    return before.filter((row) => after.has(row)).length >= MOST * before.length;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

async function rowTexts(file: SourceFile): Promise<string[]> {
  const rows = await openRows(file, { expected: STUDENT_TITLES });
  const texts: string[] = [];
  rows.forEach((cells) => {
    texts.push(rows.header.map((_, column) => cellAt(cells, column)).join("\0"));
  });
  return texts;
}
