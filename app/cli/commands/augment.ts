import type { Command } from "commander";
import { InputError } from "../../../shared/contracts/errors.ts";
import { masterySettings } from "../../../shared/kinds/mastery/settings.ts";
import type { MasteryData } from "../../../shared/kinds/mastery/trainer.ts";
import { sortFiles } from "../../../shared/pipeline/kinds.ts";
import { counted } from "../../../shared/tables/names.ts";
import { readingSettings } from "../../../shared/tables/reading.ts";
import { markingSettings } from "../../../shared/tables/settings.ts";
import { readDatasetFolder } from "../../local/folder.ts";
import { globalsOf } from "../context.ts";
import { printNotices, printResult } from "../output.ts";
import { saveSheet } from "../reply-output.ts";
import { givenSettings, withColumnOptions } from "../setting-options.ts";
import { withSettings } from "./train.ts";

const SETTINGS = masterySettings
  .pick({ augmentedRows: true, seed: true })
  .extend({ ...readingSettings.shape, ...markingSettings.shape });

export function addAugmentCommand(program: Command): void {
  const command = program
    .command("augment")
    .description("write the simulated students that SDCM-DA trains on: each one's answers, then the profile")
    .argument("<folder>", "a mastery dataset with labels")
    .requiredOption("--out <file>", "CSV, or TSV or xlsx by the extension");
  withColumnOptions(command, SETTINGS).action(async (folder: string, options: { out: string }) => {
    if (/\.json$/i.test(options.out))
      throw new InputError("bad-path", "The rows are a table, so end the name in .csv, .tsv or .xlsx.", {
        file: options.out,
      });
    const found = await readDatasetFolder(folder);
    const files = await withSettings(found.files, givenSettings(options));
    const { kind, tables } = sortFiles(files);
    if (kind === "course")
      throw new InputError(
        "wrong-kind",
        "A course is not augmented. Give the folder of one quiz, with its qmatrix and labels.",
        { file: folder },
      );
    if (!tables.labels) {
      printNotices(found.notices);
      throw new InputError(
        "missing-file",
        "Augmenting starts from labelled students, and there is no labels file.",
        { file: folder },
      );
    }
    const [{ prepareSnapshot }, { augmentedSheet }] = await Promise.all([
      import("../../../shared/pipeline/prepare.ts"),
      import("../../../shared/kinds/mastery/methods/sdcm-da/sheet.ts"),
    ]);
    // The pipeline's own step, so that these are the very rows that `train` uses.
    const prepared = await prepareSnapshot({ files, batches: [] }, { onlyMethod: "sdcm-da-nn" });
    const { augmented, names } = prepared.data as MasteryData;
    const [rows] = augmented.values();
    await saveSheet(options.out, augmentedSheet(rows, names));
    const notices = [...found.notices, ...prepared.notices];
    if (!globalsOf(command).json) printNotices(notices);
    await printResult(
      command,
      { file: options.out, rows: rows.studentCount, notices },
      () => `Wrote ${counted(rows.studentCount, "row")} to ${options.out}`,
    );
  });
}
