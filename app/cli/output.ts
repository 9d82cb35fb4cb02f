import { once } from "node:events";
import { createWriteStream } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Command } from "commander";
import type { Notice } from "../../shared/contracts/files.ts";
import { pathError } from "../local/folder.ts";
import { globalsOf } from "./context.ts";

/** Users' text cannot move the cursor or recolour a terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, " ");
}

/** A name inside a command that the user may paste. Single quotes are literal in POSIX shells and PowerShell alike. */
export function shellWord(text: string): string {
  if (/^[\p{L}\p{N}_][\p{L}\p{N}_./-]*$/u.test(text)) return text;
  return `'${text.replaceAll("'", process.platform === "win32" ? "''" : "'\\''")}'`;
}

export async function printChunks(chunks: Iterable<string | Uint8Array>): Promise<void> {
  for (const chunk of chunks) if (!process.stdout.write(chunk)) await once(process.stdout, "drain");
}

export function printText(text: string): Promise<void> {
  return printChunks([`${printable(text)}\n`]);
}

const ENTRIES_PER_CHUNK = 2000;

/** A reply's lists go out in pieces, because a million students do not fit in one string. */
export function* jsonChunks(reply: object): Iterable<string> {
  let separator = "{";
  for (const [name, value] of Object.entries(reply)) {
    if (value === undefined) continue;
    yield `${separator}${JSON.stringify(name)}:`;
    separator = ",";
    if (!Array.isArray(value) || value.length === 0) {
      yield JSON.stringify(value);
      continue;
    }
    for (let first = 0; first < value.length; first += ENTRIES_PER_CHUNK) {
      yield (first === 0 ? "[" : ",") +
        JSON.stringify(value.slice(first, first + ENTRIES_PER_CHUNK)).slice(1, -1);
    }
    yield "]";
  }
  yield separator === "{" ? "{}\n" : "}\n";
}

export function printJson(reply: object): Promise<void> {
  return printChunks(jsonChunks(reply));
}

/** Prints the reply with `--json`, and otherwise its text. */
export async function printResult(
  command: Command,
  reply: object,
  text: () => string | Promise<string>,
): Promise<void> {
  await (globalsOf(command).json ? printJson(reply) : printText(await text()));
}

/** Standard error carries all that is not the result. */
export function printNote(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export function printNotices(notices: readonly Notice[]): void {
  for (const { message } of notices) printNote(`note: ${message}`);
}

/** Room for a few chunks, so that the next is made while another thread writes the last. */
const WAITING_BYTES = 2 ** 21;

/** Writes a file that the user asked for, and the folders above it. */
export async function saveFile(
  path: string,
  body: string | Uint8Array | Iterable<string | Uint8Array>,
): Promise<void> {
  await mkdir(dirname(path), { recursive: true }).catch(pathError(dirname(path)));
  const chunks = typeof body === "string" || body instanceof Uint8Array ? [body] : body;
  await pipeline(chunks, createWriteStream(path, { highWaterMark: WAITING_BYTES })).catch(pathError(path));
}
