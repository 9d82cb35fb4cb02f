import type { Command } from "commander";
import { storeOf } from "../context.ts";
import { printNote, printResult, saveFile } from "../output.ts";

export function addInspectCommand(program: Command): void {
  program
    .command("inspect")
    .description("show a dataset's status, its live release and the checks on it")
    .argument("<dataset>")
    .option("--report <file.html>", "write a printable report too")
    .option(
      "--tables <path>",
      "write a mastery model's item, person and fit tables: to an .xlsx file, or as CSV to a folder",
    )
    .action(
      async (dataset: string, { report, tables }: { report?: string; tables?: string }, command: Command) => {
        const { inspectDataset } = await import("../../../shared/pipeline/inspection.ts");
        const store = await storeOf(command);
        const inspection = await inspectDataset(store, dataset);
        if (tables !== undefined)
          await (await import("../check-tables.ts")).saveCheckTables(store, inspection, tables);
        if (report !== undefined) {
          await saveFile(
            report,
            (await import("../../reports/inspection-report.tsx")).inspectionReport(inspection),
          );
          printNote(`Wrote ${report}`);
        }
        await printResult(command, inspection, async () =>
          (await import("../text/inspection.tsx")).inspectionText(inspection),
        );
      },
    );
}
