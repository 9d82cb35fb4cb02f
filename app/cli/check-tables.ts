import { join } from "node:path";
import { InputError, quote } from "../../shared/contracts/errors.ts";
import type { Sheet } from "../../shared/contracts/files.ts";
import type { MasteryCard } from "../../shared/kinds/mastery/card.ts";
import type { MasteryChecks } from "../../shared/kinds/mastery/checks/checks.ts";
import { checkTables, personTable } from "../../shared/kinds/mastery/checks/tables.ts";
import type { MasteryReply } from "../../shared/kinds/mastery/schemas.ts";
import type { Inspection } from "../../shared/pipeline/inspection.ts";
import { ModelCache } from "../../shared/pipeline/model-cache.ts";
import { resultsOf } from "../../shared/pipeline/results.ts";
import type { Store } from "../../shared/storage/store.ts";
import { csvChunks, workbookBytes } from "../../shared/tables/write.ts";
import { printNote, saveFile } from "./output.ts";

/** Writes the live release's tables as one workbook, or else as a folder of CSV files. */
export async function saveCheckTables(
  store: Store,
  { dataset, release }: Inspection,
  path: string,
): Promise<void> {
  if (release?.kind !== "mastery") {
    throw new InputError(
      "wrong-kind",
      `--tables needs a live mastery model, and ${quote(dataset)} has none.`,
    );
  }
  if (/\.(csv|tsv|xls|json)$/i.test(path)) {
    throw new InputError(
      "bad-path",
      "There are several tables. Name a folder, or a file that ends in .xlsx.",
      { file: path },
    );
  }
  const tables = {
    ...checkTables(release.checks as MasteryChecks, release.fit),
    persons: await personsOf(store, dataset, release.number),
  };
  if (/\.xlsx$/i.test(path)) await saveFile(path, await workbookBytes(tables));
  else
    for (const [name, sheet] of Object.entries(tables))
      await saveFile(join(path, `${name}.csv`), csvChunks(sheet));
  printNote(`Wrote ${path}: ${Object.keys(tables).join(", ")}`);
}

async function personsOf(store: Store, dataset: string, release: number): Promise<Sheet> {
  const models = new ModelCache(store);
  const reply = await resultsOf(store, models, { dataset, release, options: { detail: true } });
  return models.use(await models.release(dataset, release), async ({ card }) =>
    personTable(reply.json() as unknown as MasteryReply, (card as MasteryCard).responseModel),
  );
}
