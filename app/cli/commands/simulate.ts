import { readdir, rm } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import type { Command } from "commander";
import { parseInput } from "../../../shared/contracts/errors.ts";
import { simulationSettings } from "../../../shared/kinds/mastery/simulation/settings.ts";
import { refuseToReplace } from "../new-files.ts";
import { printResult, saveFile } from "../output.ts";
import { settingOption } from "../setting-options.ts";

export function addSimulateCommand(program: Command): void {
  const command = program
    .command("simulate")
    .description("write a simulated exam, with a batch of new students and the true profiles beside it")
    .argument("<folder>", "the dataset to make");
  for (const [name, schema] of Object.entries(simulationSettings.shape)) {
    command.addOption(settingOption(name, schema));
  }
  command.option("--force", "replace files that are already there");
  command.action(async (folder: string, { force, ...options }: { force?: boolean }) => {
    const [{ simulateDataset }, { csvChunks }] = await Promise.all([
      import("../../../shared/kinds/mastery/simulation/dataset.ts"),
      import("../../../shared/tables/write.ts"),
    ]);
    const { tables, ...beside } = simulateDataset(parseInput(simulationSettings, options, "bad-option"));
    // Outside the folder, so that training never sees them. The folder may be given as "." or "exam/".
    const stem = join(folder, "..", basename(resolve(folder)));
    const paths = {
      batch: `${stem}.new.csv`,
      truth: `${stem}.truth.csv`,
      batchTruth: `${stem}.new.truth.csv`,
    };
    const sheets = [
      ...Object.entries(tables).map(([name, sheet]) => ({ path: join(folder, `${name}.csv`), sheet })),
      ...(["batch", "truth", "batchTruth"] as const).map((name) => ({
        path: paths[name],
        sheet: beside[name],
      })),
    ];
    const held = await readdir(folder).catch(() => []);
    await refuseToReplace([...held.map((name) => join(folder, name)), ...Object.values(paths)], force);
    for (const { path, sheet } of sheets) await saveFile(path, csvChunks(sheet));
    // An earlier simulation's labels would be taken for those of the new students with the same ids.
    if (!tables.labels) await rm(join(folder, "labels.csv"), { force: true });
    const files = sheets.map(({ path }) => path);
    await printResult(command, { folder, ...paths, files }, () =>
      files.map((file) => `Wrote ${file}`).join("\n"),
    );
  });
}
