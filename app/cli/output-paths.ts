import { readdir, realpath, stat } from "node:fs/promises";
import { basename, dirname, extname, join, relative, resolve, sep } from "node:path";
import type { Command } from "commander";
import { InputError } from "../../shared/contracts/errors.ts";
import { AREAS } from "../../shared/pipeline/keys.ts";
import { missingTables, roleOf, STUDENTS } from "../../shared/pipeline/kinds.ts";
import { foldedName } from "../../shared/pipeline/names.ts";
import { globalsOf } from "./context.ts";

/** Extensions that promise what `--out` does not write. Any other unknown one gets CSV. */
const NOT_A_TABLE =
  /^\.(pdf|html?|docx?|od[st]|xls[bm]?|numbers|pptx?|rtf|md|xml|png|jpe?g|svg|zip|gz|sav|rds|parquet)$/i;

/** The areas that people use themselves, when the store is their working folder. */
const SHARED_AREAS = ["results", "models", "work", "tests"];

const refusal = (file: string, problem: string): InputError => new InputError("bad-path", problem, { file });

/** Refuses, before any command does its work, an output that would destroy a file or is not what its name says. */
export async function checkOutputPaths(command: Command): Promise<void> {
  const options = command.opts<Record<string, string | undefined>>();
  const outputs = command.options.filter(({ long }) => /^--(out|report|report-each)$/.test(long ?? ""));
  const inputs = [...command.args, options.labels, options.qmatrix].filter((path) => path !== undefined);
  const taken = new Set<string>();
  for (const option of outputs) {
    const path = options[option.attributeName()];
    if (path === undefined) continue;
    const real = await realPlace(path);
    if (taken.size === taken.add(foldedName(real)).size)
      throw refusal(
        path,
        "Two outputs have this name, and one would overwrite the other. Give each its own.",
      );
    await checkIsOutsideStore(path, real, globalsOf(command).store);
    if (option.flags.includes("<folder>")) continue;
    checkExtension(path, option.long === "--report");
    await checkIsNoInput(path, inputs);
    // Making a dataset's responses out of an export is what convert is for.
    const isMeant = command.name() === "convert" && roleOf(basename(real)) === "responses";
    if (!isMeant) await checkIsNoTable(path, real);
  }
}

/** With links followed, as far as the path exists. */
async function realPlace(path: string): Promise<string> {
  const whole = resolve(path);
  return realpath(whole).catch(async () =>
    dirname(whole) === whole ? whole : join(await realPlace(dirname(whole)), basename(whole)),
  );
}

async function checkIsOutsideStore(path: string, real: string, store: string): Promise<void> {
  const [area, dataset] = relative(await realPlace(store), real).split(sep);
  if (dataset !== undefined && AREAS.some((own) => own === area) && !SHARED_AREAS.includes(area))
    throw refusal(path, "The store keeps its own files there. Choose another place.");
}

function checkExtension(path: string, isReport: boolean): void {
  const extension = extname(path);
  if (isReport && !/^(\.html?)?$/i.test(extension))
    throw refusal(path, "A report is a web page, so end its name in .html. For a PDF, open it and print it.");
  if (!isReport && NOT_A_TABLE.test(extension))
    throw refusal(
      path,
      "--out writes .csv, .tsv, .xlsx or .json. For a page to read or print, use --report.",
    );
}

async function checkIsNoInput(path: string, inputs: readonly string[]): Promise<void> {
  const [output, ...others] = await Promise.all(
    [path, ...inputs].map((each) => stat(each, { bigint: true }).catch(() => undefined)),
  );
  if (output?.isFile() && others.some((input) => input?.ino === output.ino && input.dev === output.dev))
    throw refusal(path, "The results would overwrite the input. Give them another name.");
}

async function checkIsNoTable(path: string, real: string): Promise<void> {
  const role = roleOf(basename(real));
  if (role === undefined) return;
  const names = await readdir(dirname(real)).catch((): string[] => []);
  // A list of results may well be called "students", as long as no dataset lies beside it.
  const isThere = role !== STUDENTS && names.some((name) => roleOf(name) === role);
  if (isThere || !missingTables(names))
    throw refusal(
      path,
      `That is where a dataset's ${role} file lies. Give the results another name, or another folder.`,
    );
}
