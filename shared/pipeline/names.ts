import { InputError, quote } from "../contracts/errors.ts";

const MAX_DATASET_NAME_LENGTH = 100;
const MAX_FILE_NAME_LENGTH = 200;

/** One step of a key or path on any system: not hidden, no separator, no control character. */
function isPlainName(name: string, maxBytes: number): boolean {
  return /^[^./\\\p{Cc}\p{Cs}][^/\\\p{Cc}\p{Cs}]*$/u.test(name) && Buffer.byteLength(name) <= maxBytes;
}

export function isDatasetName(name: string): boolean {
  return isPlainName(name, MAX_DATASET_NAME_LENGTH) && !/[<>:"|?*]|^\s|[\s.]$/.test(name);
}

export function checkDatasetName(name: string): string {
  if (isDatasetName(name)) return name;
  throw new InputError(
    "bad-name",
    `${quote(name)} cannot name a dataset. Use up to ${MAX_DATASET_NAME_LENGTH} bytes, without / \\ < > : " | ? * ` +
      "and with no dot or space at either end.",
  );
}

/** Names with the same fold are one file on the usual disks of Windows and macOS. */
export const foldedName = (name: string): string => name.normalize("NFC").toLowerCase();

/** One of the `others` that is not this name, and yet the same file on such a disk. */
export function otherSpelling(name: string, others: readonly (string | undefined)[]): string | undefined {
  return others.find((other) => other && other !== name && foldedName(other) === foldedName(name));
}

function isFileName(name: string): boolean {
  return isPlainName(name, MAX_FILE_NAME_LENGTH);
}

export function checkFileName(name: string): string {
  if (isFileName(name)) return name;
  throw new InputError(
    "bad-name",
    `${quote(name)} cannot name a file. Use up to ${MAX_FILE_NAME_LENGTH} bytes, without / or \\ or a leading dot.`,
  );
}

/** A dataset's file lies at its top, or in the folder of one of a course's quizzes. */
export function isDatasetPath(path: string): boolean {
  const steps = path.split("/");
  return steps.length <= 2 && steps.every(isFileName);
}

export function checkDatasetPath(path: string): string {
  const slash = path.indexOf("/");
  if (slash !== -1) checkFileName(path.slice(0, slash));
  checkFileName(path.slice(slash + 1));
  return path;
}

/** What may lie beside a batch, by how its name goes on from the batch's. */
const COMPANION_ENDINGS = { labels: ".labels.csv", reading: ".reading.json" } as const;
export type Companion = keyof typeof COMPANION_ENDINGS;
export const COMPANIONS = Object.keys(COMPANION_ENDINGS) as Companion[];

/** What editors, browsers and copying tools keep beside a file, or write before it is whole. */
const TEMPORARY =
  /(^|\/)(~\$[^/]*|thumbs\.db|desktop\.ini)$|\.(part|partial|filepart|crdownload|download|tmp)$|~$/i;

/** A batch may lie in subfolders of its dataset's prefix. */
export function isBatchPath(path: string): boolean {
  return path.split("/").every(isFileName) && !TEMPORARY.test(path) && batchNameOf(path) === path;
}

export function checkBatchPath(path: string): string {
  if (isBatchPath(path)) return path;
  for (const name of path.split("/")) checkFileName(name);
  throw new InputError(
    "bad-name",
    `${quote(path)} is how a temporary file is named, or one that belongs to a batch. Rename it.`,
  );
}

export const companionName = (batch: string, companion: Companion): string =>
  batch + COMPANION_ENDINGS[companion];

/** The batch that a file under `batches/` is, or belongs to. */
export function batchNameOf(path: string): string {
  const ending = Object.values(COMPANION_ENDINGS).find((each) => path.endsWith(each));
  return ending ? path.slice(0, -ending.length) : path;
}
