import { readdir, readFile, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { InputError, quoteList } from "../../shared/contracts/errors.ts";
import type { Notice, SourceFile } from "../../shared/contracts/files.ts";
import { isTableFile, roleOf } from "../../shared/pipeline/kinds.ts";
import { checkFileSize } from "../../shared/pipeline/snapshot.ts";
import { diskError } from "../../shared/storage/disk-errors.ts";

const PATH_PROBLEMS: Readonly<Record<string, string>> = {
  ENOENT: "There is no such file or folder. Check the path.",
  ENOTDIR: "This is a file where a folder is needed.",
  EISDIR: "This is a folder where a file is needed.",
  EEXIST: "This exists already. Remove it, or choose another place.",
  EACCES: "You have no permission for this. Change its permissions, or use another place.",
  EBUSY: "Another program has this open. Close it there and try again.",
};

/** For a `catch`: a path that the user named is the user's to correct. */
export function pathError(path: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    const problem = PATH_PROBLEMS[error.code ?? ""];
    if (problem) throw new InputError("bad-path", problem, { file: path });
    return diskError(path)(error);
  };
}

export async function readSourceFile(path: string): Promise<SourceFile> {
  const name = basename(path);
  checkFileSize(name, (await stat(path).catch(pathError(path))).size);
  return { name, bytes: await readFile(path).catch(pathError(path)) };
}

/** A folder's tables and settings. Other tables are named, in case one is a misspelt `labels`. */
export async function readDatasetFolder(folder: string): Promise<{ files: SourceFile[]; notices: Notice[] }> {
  const names = (await readdir(folder).catch(pathError(folder))).sort();
  const known = names.filter((name) => roleOf(name) !== undefined);
  const others = names.filter((name) => isTableFile(name) && !known.includes(name));
  const message = `Not used, because the name is not that of a table: ${quoteList(others)}.`;
  return {
    files: await Promise.all(known.map((name) => readSourceFile(join(folder, name)))),
    notices: others.length > 0 ? [{ code: "files-not-used", message }] : [],
  };
}
