import { ensureString } from "ensure-string";
import type { ErrorCode } from "../contracts/error-codes.ts";
import { InputError, parseInput } from "../contracts/errors.ts";
import type { Batch, SourceFile } from "../contracts/files.ts";
import type { Query } from "../contracts/replier.ts";
import { columnSettings } from "./reading.ts";

export function parseJson({ name, bytes }: SourceFile, code: ErrorCode): unknown {
  try {
    return JSON.parse(ensureString(bytes));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new InputError(code, `This is not valid JSON (${error.message}). Correct it and try again.`, {
      file: name,
    });
  }
}

/** Those of a call's options that say how its file is read, to be kept with the file. */
export function readingFile(options: Query["options"] = {}): SourceFile | undefined {
  const text = JSON.stringify(parseInput(columnSettings, options, "bad-settings"));
  return text === "{}" ? undefined : { name: "reading.json", bytes: Buffer.from(text) };
}

/** The options of the call that kept a batch. */
export function batchOptions({ reading }: Batch): Query["options"] {
  return (
    reading &&
    parseInput(columnSettings, parseJson(reading, "bad-settings"), "bad-settings", { file: reading.name })
  );
}
