import { InputError, quote } from "../../shared/contracts/errors.ts";
import type { Query } from "../../shared/contracts/replier.ts";
import { keepBatch } from "../../shared/pipeline/kept-batches.ts";
import { readingFile } from "../../shared/tables/json.ts";
import { openWorkspace } from "../local/workspace.ts";
import { printNote, shellWord } from "./output.ts";

/** Stores an answered file as a batch, and has its result written as for any other. */
export async function keepQuery(location: string, dataset: string, query: Query): Promise<void> {
  if (!("file" in query))
    throw new InputError("bad-call", "Only a table can be kept. Give a CSV or xlsx file, not JSON.");
  const { services, runner, close } = await openWorkspace(location);
  try {
    const batch = { ...query.file, labels: query.labels, reading: readingFile(query.options) };
    const file = await keepBatch(services.store, dataset, batch);
    await services.queues.batches.send([{ dataset, file }]);
    await runner?.idle();
    printNote(`Kept as the batch ${quote(file)}. To learn from it: skillscope retrain ${shellWord(dataset)}`);
  } finally {
    await close();
  }
}
