import { fstatSync, openSync, readSync } from "node:fs";
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { InputError } from "../../shared/contracts/errors.ts";
import type { SourceFile } from "../../shared/contracts/files.ts";
import { checkFileSize } from "../../shared/pipeline/snapshot.ts";
import { MAX_WHOLE_BYTES } from "../../shared/tables/limits.ts";
import type { FileOnDisk } from "../../shared/tables/open.ts";
import { pathError, readSourceFile } from "./folder.ts";

/** For a command that answers one file: a large one stays on disk, and open until the process ends. */
export async function openSourceFile(path: string): Promise<SourceFile | FileOnDisk> {
  if ((await stat(path).catch(pathError(path))).size <= MAX_WHOLE_BYTES) return readSourceFile(path);
  const attempt = <Result>(call: () => Result): Result => {
    try {
      return call();
    } catch (error) {
      return pathError(path)(error as NodeJS.ErrnoException);
    }
  };
  const [name, descriptor] = [basename(path), attempt(() => openSync(path, "r"))];
  const { size, mtimeMs } = fstatSync(descriptor);
  checkFileSize(name, size);
  const read = (start: number, end: number): Uint8Array => {
    const bytes = Buffer.allocUnsafeSlow(Math.min(end, size) - start);
    const length = attempt(() => readSync(descriptor, bytes, 0, bytes.length, start));
    // It is gone through several times, and each pass must find the same rows.
    if (length === bytes.length && fstatSync(descriptor).mtimeMs === mtimeMs) return bytes;
    const problem = "the file changed while it was being read. Try again when it has been saved.";
    throw new InputError("unreadable-file", problem, { file: name });
  };
  let whole: Uint8Array | undefined;
  return {
    name,
    size,
    read,
    get bytes() {
      whole ??= read(0, size);
      return whole;
    },
  };
}
