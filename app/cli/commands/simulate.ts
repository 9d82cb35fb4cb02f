import { readdir, rm } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import type { Command } from "commander";
import { InputError, parseInput, quoteList } from "../../../shared/contracts/errors.ts";
import type { Sheet } from "../../../shared/contracts/files.ts";
import {
  type SimulationSettings,
  simulationSettings,
} from "../../../shared/kinds/mastery/simulation/settings.ts";
import { tableOf } from "../../../shared/pipeline/kinds.ts";
import { readDatasetFolder } from "../../local/folder.ts";
import { refuseToReplace } from "../new-files.ts";
import { printResult, saveFile } from "../output.ts";
import { settingOption } from "../setting-options.ts";

const ENDINGS: Readonly<Record<string, string>> = {
  batch: ".new.csv",
  truth: ".truth.csv",
  batchTruth: ".new.truth.csv",
};

const EXAM_OPTIONS = [
  "newStudents",
  "items",
  "rule",
  "correlation",
  "labelled",
  "wrongLabels",
  "missing",
  "wrongEntries",
];
const COURSE_OPTIONS = ["skillsPerQuiz", "itemsPerSkill", "learning", "forgetting", "absence"];

export function addSimulateCommand(program: Command): void {
  const command = program
    .command("simulate")
    .description("write a simulated exam or course, with the true profiles beside it")
    .argument("<folder>", "the dataset to make");
  for (const [name, schema] of Object.entries(simulationSettings.shape)) {
    command.addOption(settingOption(name, schema));
  }
  command.option("--force", "replace files that are already there");
  command.action(async (folder: string, { force, ...options }: { force?: boolean }) => {
    const settings = parseInput(simulationSettings, options, "bad-option");
    refuseIdleOptions(command, settings);
    const [{ tables, ...beside }, { csvChunks }] = await Promise.all([
      simulate(settings),
      import("../../../shared/tables/write.ts"),
    ]);
    // Outside the folder, so that training never sees them. The folder may be given as "." or "exam/".
    const stem = join(folder, "..", basename(resolve(folder)));
    const paths = Object.fromEntries(Object.keys(beside).map((name) => [name, stem + ENDINGS[name]]));
    const sheets = [
      ...Object.entries(tables).map(([name, sheet]) => ({ path: join(folder, `${name}.csv`), sheet })),
      ...Object.entries(beside).map(([name, sheet]) => ({ path: paths[name], sheet })),
    ];
    const held = await readdir(folder).catch(() => []);
    await refuseToReplace([...held.map((name) => join(folder, name)), ...Object.values(paths)], force);
    if (settings.quizzes && held.length > 0) await refuseLeftovers(folder, tables);
    for (const { path, sheet } of sheets) await saveFile(path, csvChunks(sheet));
    // An earlier simulation's labels would be taken for those of the new students with the same ids.
    if (!tables.labels) await rm(join(folder, "labels.csv"), { force: true });
    const files = sheets.map(({ path }) => path);
    await printResult(command, { folder, ...paths, files }, () =>
      files.map((file) => `Wrote ${file}`).join("\n"),
    );
  });
}

async function simulate(
  settings: SimulationSettings,
): Promise<{ tables: Readonly<Record<string, Sheet>>; truth: Sheet }> {
  return settings.quizzes
    ? (await import("../../../shared/kinds/mastery/simulation/course.ts")).simulateCourse(
        settings,
        settings.quizzes,
      )
    : (await import("../../../shared/kinds/mastery/simulation/dataset.ts")).simulateDataset(settings);
}

function refuseIdleOptions(command: Command, { quizzes }: SimulationSettings): void {
  const idle = command.options.find(
    (option) =>
      (quizzes ? EXAM_OPTIONS : COURSE_OPTIONS).includes(option.attributeName()) &&
      command.getOptionValueSource(option.attributeName()) === "cli",
  );
  if (idle)
    throw new InputError(
      "bad-option",
      `${idle.long} ${quizzes ? "is for one exam, and not for a course" : "is for a course: add --quizzes"}.`,
    );
}

/** An earlier, longer course's last weeks would be taken for this one's. */
async function refuseLeftovers(folder: string, tables: Readonly<Record<string, Sheet>>): Promise<void> {
  const left = (await readDatasetFolder(folder)).files
    .map(({ name }) => name)
    .filter((name) => !tables[tableOf(name) ?? ""]);
  if (left.length > 0)
    throw new InputError(
      "bad-path",
      `${quoteList(left)} would be mixed into the new course. Choose an empty folder.`,
      { file: folder },
    );
}
