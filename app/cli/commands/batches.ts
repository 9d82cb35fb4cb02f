import type { Command } from "commander";
import { storeOf } from "../context.ts";
import { printResult } from "../output.ts";

export function addBatchesCommand(program: Command): void {
  program
    .command("batches")
    .description("list the files that were kept for retraining, or remove one")
    .argument("<dataset>")
    .option("--remove <name>", "remove this batch with its labels and its result")
    .action(async (dataset: string, { remove }: { remove?: string }, command: Command) => {
      const { listBatches, removeBatch } = await import("../../../shared/pipeline/kept-batches.ts");
      const store = await storeOf(command);
      if (remove !== undefined) await removeBatch(store, dataset, remove);
      const batches = await listBatches(store, dataset);
      await printResult(command, { dataset, batches }, async () =>
        remove === undefined
          ? (await import("../text/lists.ts")).batchesText(batches)
          : `Removed ${remove}. The next train or retrain will not learn from it.`,
      );
    });
}
