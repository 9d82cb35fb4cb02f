import { readFileSync, statSync } from "node:fs";
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { InputError } from "../../shared/contracts/errors.ts";
import type { SourceFile } from "../../shared/contracts/files.ts";
import { checkFileSize } from "../../shared/pipeline/snapshot.ts";
import { pathError, readSourceFile } from "./folder.ts";

export const LARGE_FILE_BYTES = 2 ** 22;

/** For a command that answers one file. A large one is read whenever its bytes are asked for, so that they are let go once they are text. */
export async function openSourceFile(path: string): Promise<SourceFile> {
  const { size, mtimeMs } = await stat(path).catch(pathError(path));
  if (size <= LARGE_FILE_BYTES) return readSourceFile(path);
  const name = basename(path);
  checkFileSize(name, size);
  return {
    name,
    get bytes() {
      try {
        const bytes = readFileSync(path);
        // Reading does not yield, so by then the text has been dropped too.
        setImmediate(collectGarbage);
        if (statSync(path).mtimeMs === mtimeMs) return bytes;
      } catch (error) {
        return pathError(path)(error as NodeJS.ErrnoException);
      }
      const problem = "the file changed while it was being read. Try again when it has been saved.";
      throw new InputError("unreadable-file", problem, { file: name });
    },
  };
}

/** Left to itself, V8 may keep a file's text for as long as its students are scored and written. */
function collectGarbage(): void {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc()");
}

/** V8 lets each thread's heap grow to four times what is live. That is quicker for a class, and too much for large files. */
export function limitHeapGrowthFor(files: readonly SourceFile[]): void {
  if (files.some(({ bytes }) => bytes.length > 2 * LARGE_FILE_BYTES))
    setFlagsFromString("--heap-growing-percent=20");
}
