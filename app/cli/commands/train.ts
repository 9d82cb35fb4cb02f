import { basename, resolve } from "node:path";
import type { Command } from "commander";
import type { Notice, SourceFile } from "../../../shared/contracts/files.ts";
import { roleOf, SETTINGS } from "../../../shared/pipeline/kinds.ts";
import { readDatasetFolder } from "../../local/folder.ts";
import { limitHeapGrowthFor } from "../../local/large-file.ts";
import type { Progress, Training } from "../../local/training.ts";
import type { Workspace } from "../../local/workspace.ts";
import { globalsOf } from "../context.ts";
import { printNotices, printResult } from "../output.ts";
import { startProgressBar } from "../progress.ts";
import { addSettingOptions, givenSettings } from "../setting-options.ts";

export function addTrainCommand(program: Command): void {
  const command = program
    .command("train")
    .summary("train on a folder of tables and release the best model")
    .description(
      "Uploads a folder of tables, trains and compares methods, and releases the best. The files decide the " +
        "kind: qmatrix, responses and labels; gradebook; questions; or bank. Options override settings.json.\n\n" +
        "Methods for mastery: bayes, sdcm-da-nn, sdcm-da-svm, bi-qnn, gdina, dina, dino, acdm, " +
        "llm, rrum, gnpc, rasch, labels-only-nn, labels-only-svm.",
    )
    .argument("<folder>")
    .option("--name <name>", "the dataset's name (default: the folder's)")
    .option("--replace", "make this folder the whole dataset, even if the name was another folder's");
  addSettingOptions(command).action(async (folder: string, options: { name?: string; replace?: boolean }) => {
    const { files, notices } = await readDatasetFolder(folder);
    limitHeapGrowthFor(files);
    const dataset = options.name ?? basename(resolve(folder));
    const [{ trainOnFiles }, { claimDataset }] = await Promise.all([
      import("../../local/training.ts"),
      import("../../local/origin.ts"),
    ]);
    await followAndPrint(command, dataset, notices, async (workspace, progress) => {
      const claim = { location: globalsOf(command).store, dataset, folder, files, replace: options.replace };
      const claimed = await claimDataset(workspace.services.store, claim);
      notices.push(...claimed.notices);
      const upload = await withSettings(claimed.files, givenSettings(options));
      return trainOnFiles(workspace, dataset, upload, progress, claimed.accept);
    });
  });
}

export function addRetrainCommand(program: Command): void {
  program
    .command("retrain")
    .description("learn from new labels and batches, unless the result is worse")
    .argument("<dataset>")
    .action(async (dataset: string, _options, command: Command) => {
      const { retrain } = await import("../../local/training.ts");
      await followAndPrint(command, dataset, [], (workspace, progress) =>
        retrain(workspace, dataset, progress),
      );
    });
}

/** Options are stored in the dataset's settings, so that retraining keeps to them. */
export async function withSettings(
  files: readonly SourceFile[],
  given: Record<string, unknown>,
): Promise<readonly SourceFile[]> {
  if (Object.keys(given).length === 0) return files;
  const { readSettingsFile, settingsFileOf } = await import("../../../shared/pipeline/settings-file.ts");
  const own = files.find(({ name }) => roleOf(name) === SETTINGS);
  return [...files.filter((file) => file !== own), settingsFileOf({ ...readSettingsFile(own), ...given })];
}

async function followAndPrint(
  command: Command,
  dataset: string,
  folderNotices: readonly Notice[],
  run: (workspace: Workspace, progress?: Progress) => Promise<Training>,
): Promise<void> {
  const [{ openWorkspace }, { datasetState }] = await Promise.all([
    import("../../local/workspace.ts"),
    import("../../../shared/pipeline/inspection.ts"),
  ]);
  const { store, json } = globalsOf(command);
  const workspace = await openWorkspace(store);
  const bar = await startProgressBar("Training", "fits");
  const training = await run(workspace, bar?.update)
    .catch((error) => {
      printNotices(folderNotices);
      throw error;
    })
    .finally(() => {
      bar?.stop();
      return workspace.close();
    });
  const state = await datasetState(workspace.services.store, dataset);
  const released = training.run?.state === "released";
  const notices = [...folderNotices, ...((released && state.release?.notices) || [])];
  if (!json) printNotices(notices);
  await printResult(command, { ...state, released, notices }, async () => {
    const { trainingText, classText } = await import("../text/release.ts");
    return `${trainingText(state, training)}${await classText(workspace.services.store, state, store)}`;
  });
}
