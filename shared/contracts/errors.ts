import type * as z from "zod";
import type { ErrorCode } from "./error-codes.ts";

/** Where in a user's file a fault lies. Rows count from 1, as a spreadsheet shows them. */
export interface Place {
  readonly file?: string;
  readonly row?: number;
  readonly column?: string;
}

/** An error as the command line, the API and the bucket report it. */
export interface ErrorDetails extends Place {
  readonly code: string;
  readonly message: string;
}

/**
 * A fault in what the user supplied, never retried. `problem` gives the value and the remedy, and the
 * place is put before it. The message can quote student data, so logs take the code alone.
 */
export class InputError extends Error {
  override readonly name = "InputError";

  constructor(
    readonly code: ErrorCode,
    problem: string,
    readonly place: Place = {},
  ) {
    super(withPlace(problem, place));
  }

  get details(): ErrorDetails {
    return { code: this.code, message: this.message, ...this.place };
  }
}

/** For a `catch`, where the work can be done without a file that is at fault. */
export function unlessInInput(error: unknown): undefined {
  if (error instanceof InputError) return undefined;
  throw error;
}

/** A fault of the disk or of a stored file, which the user can put right though no input of theirs is wrong. */
export class StoreError extends Error {
  override readonly name = "StoreError";

  constructor(
    readonly code: string,
    problem: string,
    readonly file: string,
  ) {
    super(withPlace(problem, { file }));
  }

  get details(): ErrorDetails {
    return { code: this.code, message: this.message, file: this.file };
  }
}

function withPlace(problem: string, { file, row, column }: Place): string {
  const parts = [
    file,
    row === undefined ? undefined : `row ${row}`,
    column === undefined ? undefined : `column ${quote(column)}`,
  ].filter((part) => part !== undefined);
  return parts.length === 0 ? problem : `${parts.join(", ")}: ${problem}`;
}

const MAX_QUOTE_LENGTH = 60;

/** A user's text inside a message: short, and with control characters escaped. */
export function quote(text: string): string {
  return JSON.stringify(text.length > MAX_QUOTE_LENGTH ? `${text.slice(0, MAX_QUOTE_LENGTH)}…` : text);
}

/** The first few names, quoted, then how many more there are. */
export function quoteList(names: readonly string[], max = 5): string {
  const shown = names.slice(0, max).map(quote).join(", ");
  return names.length > max ? `${shown} and ${names.length - max} more` : shown;
}

/** Checks a user's JSON against a schema, and names the first field that is wrong. */
export function parseInput<Value>(
  schema: z.ZodType<Value>,
  input: unknown,
  code: ErrorCode,
  place?: Place,
): Value {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new InputError(code, path.length === 0 ? message : `${path.join(".")}: ${message}`, place);
}
