import { InputError } from "../../../shared/contracts/errors.ts";
import type { SourceFile } from "../../../shared/contracts/files.ts";
import { isTableFile, roleOf, SETTINGS } from "../../../shared/pipeline/kinds.ts";
import { readingSettings } from "../../../shared/tables/reading.ts";
import { type Outline, outlineResponses, type ResponseSettings } from "../../../shared/tables/responses.ts";
import { markingSettings } from "../../../shared/tables/settings.ts";
import { GRID_TABLES, joinItems } from "../../drafts/draft.ts";
import type { Grids, Proposal } from "../../drafts/schemas.ts";
import { gridFile } from "./write-grids.ts";

/** A dataset as a draft would leave it. */
export interface Proposed {
  /** By table, under the names that they would be stored with. */
  readonly files: ReadonlyMap<string, SourceFile>;
  /** All that would be stored. In a course, that is more than the `files` of the `quiz`. */
  readonly dataset: readonly SourceFile[];
  readonly quiz?: string;
  /** With a row for every item of the responses. */
  readonly qmatrix: Grids["qmatrix"];
  readonly settings: Grids["settings"];
  readonly outline?: Outline;
  /** Why the responses have no outline. */
  readonly fault?: InputError;
}

export function byTable(stored: readonly SourceFile[]): Map<string, SourceFile> {
  return new Map(stored.map((file) => [roleOf(file.name) as string, file]));
}

export async function propose(
  stored: readonly SourceFile[],
  { kept, grids }: Proposal,
  sent: ReadonlyMap<string, SourceFile>,
): Promise<Proposed> {
  const files = byTable(stored);
  for (const table of files.keys()) if (!kept.includes(table)) files.delete(table);
  for (const [table, { name, bytes }] of sent) files.set(table, { name: storedName(table, name), bytes });

  const responses = files.get("responses");
  const outline =
    responses && (await outlineResponses(responses, responseSettings(grids.settings)).catch(asFault));
  const [found, fault] = outline instanceof InputError ? [undefined, outline] : [outline, undefined];
  const joined = joinItems(grids.qmatrix.items, found?.items ?? []);
  const qmatrix = { ...grids.qmatrix, items: joined.map(({ item }) => item) };
  const isBegun = grids.qmatrix.items.length > 0;
  if (isBegun && joined.some(({ isNew }) => isNew)) files.delete("qmatrix");
  for (const table of GRID_TABLES) {
    const file = !files.has(table) && gridFile(table, isBegun ? { ...grids, qmatrix } : grids);
    if (file) files.set(table, file);
  }
  return { files, dataset: [...files.values()], qmatrix, settings: grids.settings, outline: found, fault };
}

/** A bad value is reported with the whole draft, and must not empty the grids while it is being typed. */
export function responseSettings(settings: Grids["settings"]): ResponseSettings {
  return {
    ...readingSettings.safeParse(settings).data,
    ...markingSettings.safeParse(settings).data,
    mayLackColumns: true,
  };
}

/** For a `catch` that keeps what is wrong with the user's files, and lets any other error go on. */
export function asFault(error: unknown): InputError {
  if (error instanceof InputError) return error;
  throw error;
}

function storedName(table: string, name: string): string {
  const extension = table === SETTINGS ? "json" : isTableFile(name) ? name.split(".").at(-1) : "csv";
  return `${table}.${extension}`.trim().toLowerCase();
}
