import { readdir, readFile, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { InputError, quoteList } from "../../shared/contracts/errors.ts";
import type { Notice, SourceFile } from "../../shared/contracts/files.ts";
import { filesInUse, isCourse, isTableFile, MAIN_TABLES, roleOf } from "../../shared/pipeline/kinds.ts";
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

/** A folder's tables and settings, or a course's. Other tables are named, in case one is a misspelt `labels`. */
export async function readDatasetFolder(folder: string): Promise<{ files: SourceFile[]; notices: Notice[] }> {
  const top = await readdir(folder).catch(pathError(folder));
  const inner = top.some((name) => MAIN_TABLES.includes(roleOf(name) ?? ""))
    ? []
    : await pathsBelow(folder, top);
  const names = [...top, ...(isCourse(inner) ? inner : [])].sort();
  const known = filesInUse(names);
  const others = names.filter((name) => isTableFile(basename(name)) && !known.includes(name));
  const message = `Not used, because the name is not that of a table: ${quoteList(others)}.`;
  return {
    files: await Promise.all(
      known.map(async (name) => ({ ...(await readSourceFile(join(folder, name))), name })),
    ),
    notices: others.length > 0 ? [{ code: "files-not-used", message }] : [],
  };
}

/** What lies in each of these that is a folder, and not a hidden one. */
export async function pathsBelow(folder: string, names: readonly string[]): Promise<string[]> {
  const lists = names
    .filter((name) => !name.startsWith("."))
    .map(async (name) => {
      const path = join(folder, name);
      if (!(await stat(path).catch(() => undefined))?.isDirectory()) return [];
      return (await readdir(path).catch(pathError(path))).map((file) => `${name}/${file}`);
    });
  return (await Promise.all(lists)).flat();
}
