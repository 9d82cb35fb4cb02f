import { readFileSync, statSync } from "node:fs";
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { InputError } from "../../shared/contracts/errors.ts";
import type { SourceFile } from "../../shared/contracts/files.ts";
import { checkFileSize } from "../../shared/pipeline/snapshot.ts";
import { pathError, readSourceFile } from "./folder.ts";

export const LARGE_FILE_BYTES = 2 ** 22;

/** Its bytes are read each time that they are asked for, so they are let go once they have become text. */
interface LargeFile extends SourceFile {
  readonly isLarge: true;
}

/** For a command that answers one file. */
export async function openSourceFile(path: string): Promise<SourceFile | LargeFile> {
  const { size, mtimeMs } = await stat(path).catch(pathError(path));
  if (size <= LARGE_FILE_BYTES) return readSourceFile(path);
  const name = basename(path);
  checkFileSize(name, size);
  return {
    name,
    isLarge: true,
    get bytes() {
      try {
        const bytes = readFileSync(path);
        if (statSync(path).mtimeMs === mtimeMs) return bytes;
      } catch (error) {
        return pathError(path)(error as NodeJS.ErrnoException);
      }
      const problem = "the file changed while it was being read. Try again when it has been saved.";
      throw new InputError("unreadable-file", problem, { file: name });
    },
  };
}
