import { setTimeout as sleep } from "node:timers/promises";
import { StoreError } from "../contracts/errors.ts";

const FULL = "The disk is full. Free some space, and try again.";
const FORBIDDEN = "You have no permission for this. Change its permissions, or use another place.";

const PROBLEMS: Readonly<Record<string, readonly [code: string, problem: string]>> = {
  ENOSPC: ["disk-full", FULL],
  EDQUOT: ["disk-full", FULL],
  EFBIG: ["disk-full", "This disk does not take so large a file. Use another place."],
  EROFS: ["read-only", "The disk is read-only. Use a place that can be written to."],
  EACCES: ["no-permission", FORBIDDEN],
  EPERM: ["no-permission", FORBIDDEN],
  EBUSY: ["file-in-use", "Another program has this open. Close it there and try again."],
  EIO: ["disk-fault", "The disk could not be read or written. Check it, or its connection."],
};

export const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? "";

/** For a `catch`: says in plain words what the disk refused. */
export function diskError(path: string): (error: unknown) => never {
  return (error) => {
    const known = PROBLEMS[codeOf(error)];
    throw known ? new StoreError(...known, path) : error;
  };
}

const MAX_PAUSE_MILLISECONDS = 640;

/** On Windows, a reader or a virus scanner that has a file open makes its renaming or removal fail for a moment. */
export async function retryWhileInUse(action: () => Promise<void>, pause = 10): Promise<void> {
  try {
    await action();
  } catch (error) {
    if (!["EPERM", "EACCES", "EBUSY"].includes(codeOf(error)) || pause > MAX_PAUSE_MILLISECONDS) throw error;
    await sleep(pause);
    await retryWhileInUse(action, 2 * pause);
  }
}
