import type { Command } from "commander";
import { storeOf } from "../context.ts";
import { printNote, printResult, saveFile } from "../output.ts";

export function addInspectCommand(program: Command): void {
  program
    .command("inspect")
    .description("show a dataset's status, its live release and the checks on it")
    .argument("<dataset>")
    .option("--report <file.html>", "write a printable report too")
    .action(async (dataset: string, { report }: { report?: string }, command: Command) => {
      const { inspectDataset } = await import("../../../shared/pipeline/inspection.ts");
      const inspection = await inspectDataset(await storeOf(command), dataset);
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
    });
}
