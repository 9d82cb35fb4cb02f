import { createInterface } from "node:readline/promises";
import type { Command } from "commander";
import { InputError, quote } from "../../../shared/contracts/errors.ts";
import { counted } from "../../../shared/tables/names.ts";
import { globalsOf, storeOf, wholeNumber } from "../context.ts";
import { printNotices, printResult } from "../output.ts";

const inspection = (): Promise<typeof import("../../../shared/pipeline/inspection.ts")> =>
  import("../../../shared/pipeline/inspection.ts");

export function addListCommand(program: Command): void {
  program
    .command("list")
    .description("list the datasets in the store")
    .action(async (_options, command: Command) => {
      const datasets = await (await inspection()).listDatasets(await storeOf(command));
      await printResult(command, { datasets }, async () =>
        (await import("../text/lists.ts")).datasetsText(datasets),
      );
    });
}

export function addReleasesCommand(program: Command): void {
  program
    .command("releases")
    .description("list a dataset's releases")
    .argument("<dataset>")
    .action(async (dataset: string, _options, command: Command) => {
      const store = await storeOf(command);
      const releases = await (await inspection()).listReleases(store, dataset);
      printNotices(
        await (await import("../../../shared/pipeline/releases.ts")).damagedReleases(
          store,
          dataset,
          releases,
        ),
      );
      await printResult(command, { dataset, releases }, async () =>
        (await import("../text/lists.ts")).releasesText(releases),
      );
    });
}

export function addRollbackCommand(program: Command): void {
  program
    .command("rollback")
    .description("make an earlier model live again, as a new release")
    .argument("<dataset>")
    .option("--to <number>", "the release to restore (default: the one before the live model)", wholeNumber)
    .action(async (dataset: string, { to }: { to?: number }, command: Command) => {
      const { rollBack } = await import("../../../shared/pipeline/releases.ts");
      const release = (await inspection()).viewOfRelease(
        await rollBack(await storeOf(command), dataset, new Date(), to),
      );
      const text = `Release ${release.number} is live, with the ${release.method} model of release ${release.restores}.`;
      await printResult(command, { dataset, release }, () => text);
    });
}

export function addDeleteCommand(program: Command): void {
  program
    .command("delete")
    .description("remove a dataset with all its student data, models and results")
    .argument("<dataset>")
    .option("-y, --yes", "do not ask first on a terminal")
    .action(async (dataset: string, { yes }: { yes?: boolean }, command: Command) => {
      const { deleteDataset } = await import("../../../shared/pipeline/datasets.ts");
      if (!yes && process.stdin.isTTY)
        await confirm(`Delete ${quote(dataset)} and every release of it, for good?`);
      const deleted = await deleteDataset(await storeOf(command), dataset);
      await printResult(command, { dataset, deleted }, () => `Deleted ${dataset}.`);
    });
}

export function addForgetCommand(program: Command): void {
  program
    .command("forget")
    .description("erase one student from every stored file of a dataset")
    .argument("<dataset>")
    .argument("<id>", "as results shows it")
    .option("-y, --yes", "do not ask first on a terminal")
    .action(async (dataset: string, id: string, { yes }: { yes?: boolean }, command: Command) => {
      if (id.trim() === "") throw new InputError("bad-call", "Give the student's id.");
      if (!yes && process.stdin.isTTY)
        await confirm(`Erase ${quote(id)} from ${quote(dataset)} and its batches, for good?`);
      const [{ forgetStudent, WHAT_REMAINS }, { openWorkspace }] = await Promise.all([
        import("../../../shared/pipeline/forget.ts"),
        import("../../local/workspace.ts"),
      ]);
      const { services, runner, close } = await openWorkspace(globalsOf(command).store);
      // A run that had to be stopped is made again without the student.
      const files = await forgetStudent(services, dataset, id.trim()).finally(() =>
        runner?.idle().finally(close),
      );
      const text = `Erased the student from ${counted(files.length, "file")} of ${dataset}.\n\n${WHAT_REMAINS}`;
      await printResult(command, { dataset, files, remains: WHAT_REMAINS }, () => text);
    });
}

async function confirm(question: string): Promise<void> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const reply = await terminal.question(`${question} [y/N] `).finally(() => terminal.close());
  if (!/^y(es)?$/i.test(reply.trim())) throw new InputError("not-confirmed", "Nothing was deleted.");
}
