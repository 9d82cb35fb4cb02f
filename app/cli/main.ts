#!/usr/bin/env node
import module from "node:module";
import { CommanderError } from "commander";
import { InputError } from "../../shared/contracts/errors.ts";
import { failureOf } from "../../shared/pipeline/records.ts";
import { printJson, printNote } from "./output.ts";
import { createProgram } from "./program.ts";

// From Node 22 on, the code that a command loads is compiled once, and not at every start.
(module as { enableCompileCache?(): void }).enableCompileCache?.();

// A reader such as `head` may stop early, which is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") process.exit();
  printNote(
    `error: The results could not be written${error.code === "ENOSPC" ? ", because the disk is full" : ` (${error.code})`}.`,
  );
  process.exit(1);
});

async function report(thrown: unknown): Promise<number> {
  const isUsage = thrown instanceof CommanderError;
  if (isUsage && thrown.exitCode === 0) return 0;
  const { error, inInput } = failureOf(
    isUsage ? new InputError("bad-call", thrown.message.replace(/^error: /, "")) : thrown,
  );
  // Commander has printed its own message, with the hint to ask for help.
  if (!isUsage) printNote(`error: ${error.message}`);
  if (!inInput && process.env.SKILLSCOPE_DEBUG) console.error(thrown);
  if (process.argv.includes("--json")) await printJson({ error });
  return inInput ? 2 : 1;
}

try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = await report(error);
}
