import { type Command, InvalidArgumentError } from "commander";
import type { Store } from "../../shared/storage/store.ts";
import { connect } from "../local/location.ts";

export const DEFAULT_STORE = ".skillscope";

/** The options that every command takes. */
export interface Globals {
  readonly store: string;
  readonly json?: boolean;
}

export const globalsOf = (command: Command): Globals => command.optsWithGlobals<Globals>();

export async function storeOf(command: Command): Promise<Store> {
  return (await connect(globalsOf(command).store)).store;
}

/** An option's parser. */
export function wholeNumber(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number.");
}
