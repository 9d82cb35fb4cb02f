import { join } from "node:path";
import type { Command } from "commander";
import { storeOf, wholeNumber } from "../context.ts";
import { printResult, saveFile } from "../output.ts";

const NO_GRAPH =
  "A course has no ONNX file: its card holds the model. For the students' standings, use results --out.";

export function addExportCommand(program: Command): void {
  program
    .command("export")
    .description("write a release's ONNX model and its card")
    .argument("<dataset>")
    .option("--out <folder>", "default: <dataset>-release-<number>")
    .option("--release <number>", "export this release instead of the live one", wholeNumber)
    .action(async (dataset: string, options: { out?: string; release?: number }, command: Command) => {
      const [{ requireRelease }, { exportedFiles }] = await Promise.all([
        import("../../../shared/pipeline/releases.ts"),
        import("../../../shared/pipeline/model-files.ts"),
      ]);
      const store = await storeOf(command);
      const release = await requireRelease(store, dataset, options.release);
      const folder = options.out ?? `${dataset}-release-${release.number}`;
      const files: string[] = [];
      for (const { name, bytes } of await exportedFiles(store, release)) {
        files.push(join(folder, name));
        await saveFile(join(folder, name), bytes);
      }
      await printResult(command, { dataset, release: release.number, method: release.method, files }, () =>
        [...files, ...(release.graphs.length === 0 && release.kind === "course" ? [NO_GRAPH] : [])].join(
          "\n",
        ),
      );
    });
}
