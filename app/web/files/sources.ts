import type { Notice } from "../../../shared/contracts/files.ts";
import { isTableFile, SETTINGS } from "../../../shared/pipeline/kinds.ts";
import type { DatasetState } from "../../../shared/pipeline/schemas.ts";
import { datasetPath, fetchFile, fetchJson, heldInMemory, send } from "../api.ts";
import type { Rows } from "../csv-file.ts";
import { guessTable, tableByName } from "./guess-table.ts";

/** A file that the dataset is to get, once the user saves. */
export interface Draft {
  readonly file: File;
  readonly table: string;
}

/** How the server read a file. */
export interface Preview extends Rows {
  readonly rowCount: number;
  readonly notices: readonly Notice[];
}

/** A dataset as it would be with the drafts saved. */
export interface Sources {
  readonly dataset: string;
  readonly stored: DatasetState["files"];
  readonly drafts: readonly Draft[];
}

/** The files that bear on how a table is read, such as the Q-matrix for its keys. */
const COMPANIONS: Readonly<Record<string, readonly string[]>> = {
  responses: ["qmatrix", SETTINGS],
  qmatrix: ["responses"],
  labels: ["qmatrix", "responses"],
};

export function hasTable({ stored, drafts }: Sources, table: string): boolean {
  return [...stored, ...drafts].some((source) => source.table === table);
}

export async function fileOf({ dataset, stored, drafts }: Sources, table: string): Promise<File | undefined> {
  const name = stored.find((source) => source.table === table)?.name;
  const draft = drafts.find((source) => source.table === table);
  return (
    draft?.file ?? (name === undefined ? undefined : fetchFile(name, datasetPath(dataset, "files", name)))
  );
}

/** Reads a file as `table`, beside its companions among the sources. Without a table, as plain cells. */
export async function preview(
  sources: Sources,
  file: File | undefined,
  table?: string,
  limit?: number,
): Promise<Preview> {
  const body = new FormData();
  if (file) body.set("file", file);
  for (const companion of COMPANIONS[table ?? ""] ?? []) {
    const beside = await fileOf(sources, companion);
    if (beside) body.set(companion, beside);
  }
  return fetchJson("/v1/preview", { method: "POST", query: { table, limit }, body });
}

/** Drafts of dropped files, each with a guess at its table. */
export async function draftsOf(sources: Sources, dropped: readonly File[]): Promise<Draft[]> {
  // A file that cannot be read still gets its card, which is where its error shows.
  const headerOf = async (file?: File): Promise<readonly string[]> =>
    file
      ? preview(sources, file, undefined, 1).then(
          ({ columns }) => columns,
          () => [],
        )
      : [];
  const files = await Promise.all(dropped.map(heldInMemory));
  const headers = await Promise.all(files.map(headerOf));
  const tablesGiven = (skills?: readonly string[]): string[] =>
    files.map(({ name }, index) => tableByName(name) ?? guessTable(name, headers[index], skills));
  const qMatrixHeader =
    headers[tablesGiven().indexOf("qmatrix")] ?? (await headerOf(await fileOf(sources, "qmatrix")));
  return tablesGiven(skillsAmong(qMatrixHeader)).map((table, index) => ({ file: files[index], table }));
}

/** The skills among a Q-matrix's columns. */
export function skillsAmong(columns: readonly string[]): string[] {
  return columns.slice(1).filter((column) => !/^(text|key|points)$/i.test(column));
}

/** Stores a draft under its table's name. The server drops the file that held that table before. */
export async function saveDraft(dataset: string, { file, table }: Draft): Promise<void> {
  const extension =
    table === SETTINGS ? "json" : isTableFile(file.name) ? file.name.split(".").at(-1) : "csv";
  const name = `${table}.${extension}`.trim().toLowerCase();
  await send(datasetPath(dataset, "files", name), { method: "PUT", body: file });
}
