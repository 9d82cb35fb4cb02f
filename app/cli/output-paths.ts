import { readdir, readlink, realpath, stat } from "node:fs/promises";
import { basename, dirname, extname, join, relative, resolve, sep } from "node:path";
import type { Command } from "commander";
import { InputError } from "../../shared/contracts/errors.ts";
import { AREAS } from "../../shared/pipeline/keys.ts";
import { isCourse, missingTables, roleOf, STUDENTS } from "../../shared/pipeline/kinds.ts";
import { foldedName } from "../../shared/pipeline/names.ts";
import { isOwnName } from "../../shared/pipeline/own-objects.ts";
import { pathsBelow } from "../local/folder.ts";
import { globalsOf } from "./context.ts";

/** Extensions that promise what `--out` does not write. Any other unknown one gets CSV. */
const NOT_A_TABLE =
  /^\.(pdf|html?|docx?|od[st]|xls[bm]?|numbers|pptx?|rtf|md|xml|png|jpe?g|svg|zip|gz|sav|rds|parquet)$/i;

/** As many as Linux follows. */
const MAX_LINKS = 40;

const refusal = (file: string, problem: string): InputError => new InputError("bad-path", problem, { file });

/** Refuses, before any command does its work, an output that would destroy a file or is not what its name says. */
export async function checkOutputPaths(command: Command): Promise<void> {
  const options = command.opts<Record<string, string | undefined>>();
  const outputs = command.options.filter(({ long }) =>
    /^--(out|report|report-each|tables)$/.test(long ?? ""),
  );
  const inputs = [...command.args, options.labels, options.qmatrix].filter((path) => path !== undefined);
  const taken = new Set<string>();
  for (const option of outputs) {
    const path = options[option.attributeName()];
    if (path === undefined) continue;
    const real = await realPlace(path);
    if (taken.has(foldedName(real)))
      throw refusal(
        path,
        "Two outputs have this name, and one would overwrite the other. Give each its own.",
      );
    taken.add(foldedName(real));
    const isFolder =
      option.flags.includes("<folder>") || (option.long === "--tables" && !/\.xlsx$/i.test(path));
    if (!isFolder) checkExtension(path, option.long === "--report");
    await checkIsNoInput(path, inputs);
    // Making a dataset's responses out of an export is what convert is for, and it looks at what it would replace.
    const isMeant = command.name() === "convert" && roleOf(basename(path)) === "responses";
    // A table may itself be a link, so its own place counts as well as the one that it leads to.
    for (const place of [real, join(await realPlace(dirname(resolve(path))), basename(path))]) {
      await checkIsOutsideStore(path, isFolder ? join(place, "file") : place, globalsOf(command).store);
      if (!isFolder && !isMeant) await checkIsNoTable(path, place);
    }
  }
}

/** With links followed, even to a file that is not there yet. */
async function realPlace(path: string, links = 0): Promise<string> {
  const whole = resolve(path);
  return realpath(whole).catch(async () => {
    if (dirname(whole) === whole || links > MAX_LINKS) return whole;
    const folder = await realPlace(dirname(whole), links);
    const target = await readlink(whole).catch(() => undefined);
    return target === undefined
      ? join(folder, basename(whole))
      : realPlace(resolve(folder, target), links + 1);
  });
}

async function checkIsOutsideStore(path: string, place: string, store: string): Promise<void> {
  const [top, , ...rest] = relative(await realPlace(store), place).split(sep);
  const area = AREAS.find((each) => each === foldedName(top));
  if (area && rest.length > 0 && isOwnName(area, rest.join("/")))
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

async function checkIsNoTable(path: string, place: string): Promise<void> {
  const role = roleOf(basename(place));
  if (role === undefined) return;
  const folder = dirname(place);
  const names = await readdir(folder).catch((): string[] => []);
  const isThere = names.some((name) => roleOf(name) === role);
  // A list of results may well be called "students", as long as no dataset lies beside it.
  const isInUse = isThere && (role !== STUDENTS || isCourse(await pathsBelow(folder, names).catch(() => [])));
  if (isInUse || !missingTables(names))
    throw refusal(
      path,
      `That is where a dataset's ${role} file belongs. Give the results another name, or another folder.`,
    );
}
