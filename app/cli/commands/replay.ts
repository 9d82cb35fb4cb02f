import { type Command, InvalidArgumentError } from "commander";
import { adaptiveTestSettings } from "../../../shared/kinds/mastery/adaptive/settings.ts";
import { readSourceFile } from "../../local/folder.ts";
import { globalsOf, storeOf, wholeNumber } from "../context.ts";
import { printNote, printNotices, printResult, saveFile } from "../output.ts";
import { readQueryFile } from "../reply-output.ts";
import { givenSettings, settingOption } from "../setting-options.ts";

interface Options {
  readonly labels?: string;
  readonly plot?: string;
  readonly students: number;
  readonly longest?: number;
  readonly release?: number;
  readonly seed: number;
}

export function addReplayCommand(program: Command): void {
  const command = program
    .command("replay")
    .description(
      "give adaptive tests on recorded answers, and show accuracy against length beside random order",
    )
    .argument("<dataset>")
    .argument("<file>", "answers to the whole test, best from students that the dataset does not hold")
    .option("--labels <file>", "judge against these mastery labels instead of the whole test")
    .option("--plot <file.svg>", "draw the curves too", svgPath)
    .option("--students <number>", "replay at most this many, drawn at random", count, 1000)
    .option("--longest <number>", "the greatest fixed length to try", count)
    .option("--release <number>", "use this release instead of the live one", wholeNumber)
    .option("--seed <number>", "the same seed gives the same results", wholeNumber, 1);
  for (const [name, schema] of Object.entries(adaptiveTestSettings.shape)) {
    command.addOption(settingOption(name, schema).helpGroup("To try instead of the release's settings:"));
  }
  command.action(async (dataset: string, path: string, { seed, ...options }: Options) => {
    const [{ ModelCache }, { replayDataset }] = await Promise.all([
      import("../../../shared/pipeline/model-cache.ts"),
      import("../../../shared/pipeline/replay.ts"),
    ]);
    const reply = await replayDataset(new ModelCache(await storeOf(command)), dataset, {
      ...options,
      seed,
      query: await readQueryFile(path, {}),
      labels: options.labels === undefined ? undefined : await readSourceFile(options.labels),
      settings: givenSettings(options),
    });
    if (options.plot !== undefined) {
      await saveFile(options.plot, (await import("../../views/replay-figure.ts")).replayFigure(reply));
    }
    await printResult(command, reply, async () => (await import("../text/replay.ts")).replayText(reply));
    if (globalsOf(command).json) return;
    printNotices(reply.notices);
    if (options.plot !== undefined) printNote(`Wrote ${options.plot}`);
  });
}

function count(text: string): number {
  if (wholeNumber(text) > 0) return Number(text);
  throw new InvalidArgumentError("Give a number from 1 up.");
}

function svgPath(path: string): string {
  if (/\.svg$/i.test(path)) return path;
  throw new InvalidArgumentError("The plot is an SVG file, so end its name with .svg.");
}
