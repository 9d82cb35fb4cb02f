import { mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";
import { type Command, Option } from "commander";
import * as z from "zod";
import { parseInput, quote } from "../../../shared/contracts/errors.ts";
import { DESIGN_NAMES, type Size } from "../../../shared/kinds/mastery/study/designs.ts";
import type { Outcome, StudyOptions } from "../../../shared/kinds/mastery/study/run.ts";
import { pathError } from "../../local/folder.ts";
import { globalsOf, wholeNumber } from "../context.ts";
import { refuseToReplace } from "../new-files.ts";
import { printNote, printResult, saveFile } from "../output.ts";
import { startProgressBar } from "../progress.ts";

interface Options {
  readonly out: string;
  readonly size: Size;
  readonly design?: string[];
  readonly method?: string[];
  readonly repeats?: number;
  readonly seed: number;
  readonly force?: boolean;
}

const TABLE = "results.csv";
const MAX_REPEATS = 1000;

const gather = (name: string, earlier: readonly string[] = []): string[] => [...new Set([...earlier, name])];

export function addStudyCommand(program: Command): void {
  program
    .command("study")
    .description(
      "run simulation studies of teachers' quizzes and of the papers, and write their table and figures",
    )
    .option("--out <folder>", `where ${TABLE} and the SVG figures go`, "study")
    .addOption(
      new Option("--size <size>", "a few conditions in some minutes, or all in about an hour")
        .choices(["quick", "full"])
        .default("quick"),
    )
    .option("--design <name>", `run only this, and repeat for more: ${DESIGN_NAMES.join(", ")}`, gather)
    .option("--method <name>", "run only this method; repeat it for more", gather)
    .option(
      "--repeats <number>",
      "classrooms per condition, instead of the number that --size gives",
      wholeNumber,
    )
    .option("--seed <number>", "the same seed gives the same results", wholeNumber, 1)
    .option("--force", "replace the files of an earlier study")
    .action(async (options: Options, command: Command) => {
      const plan = await planOf(options);
      await mkdir(options.out, { recursive: true }).catch(pathError(options.out));
      const earlier = (await readdir(options.out)).filter((name) => name === TABLE || name.endsWith(".svg"));
      await refuseToReplace(
        earlier.map((name) => join(options.out, name)),
        options.force,
      );
      const outcomes = await runStudy(plan);
      const files = await writeStudy(options.out, outcomes);
      const summary = (await import("../../../shared/kinds/mastery/study/results.ts")).summarise(outcomes);
      await printResult(command, { size: plan.size, seed: plan.seed, summary, files }, async () =>
        (await import("../text/study.ts")).studyText(summary),
      );
      if (!globalsOf(command).json) printNote(files.map((file) => `Wrote ${file}`).join("\n"));
    });
}

async function planOf(options: Options): Promise<StudyOptions> {
  const { METHOD_NAMES } = await import("../../../shared/kinds/mastery/methods/methods.ts");
  const choices = <Name extends string>(
    names: readonly Name[],
    given: string[] | undefined,
    what: "design" | "method",
  ): readonly Name[] =>
    given?.map((name) =>
      parseInput(
        z.enum(names, `${quote(name)} is not a ${what}. Choose from ${names.join(", ")}.`),
        name,
        `unknown-${what}`,
      ),
    ) ?? names;
  const repeats = z.int().min(1).max(MAX_REPEATS).optional();
  return {
    ...options,
    ...parseInput(z.object({ repeats }), options, "bad-option"),
    designs: choices(DESIGN_NAMES, options.design, "design"),
    methods: choices(METHOD_NAMES, options.method, "method"),
  };
}

async function runStudy(plan: StudyOptions): Promise<Outcome[]> {
  const { runTrial, trialsOf } = await import("../../../shared/kinds/mastery/study/run.ts");
  const trials = trialsOf(plan);
  const bar = await startProgressBar("Simulating", "classrooms");
  const outcomes: Outcome[] = [];
  try {
    for (const [done, trial] of trials.entries()) {
      bar?.update({ done, total: trials.length });
      outcomes.push(...(await runTrial(trial, plan)));
    }
  } finally {
    bar?.stop();
  }
  return outcomes;
}

async function writeStudy(folder: string, outcomes: readonly Outcome[]): Promise<string[]> {
  const [{ outcomesSheet }, { csvBytes }, { studyFigures }] = await Promise.all([
    import("../../../shared/kinds/mastery/study/results.ts"),
    import("../../../shared/tables/write.ts"),
    import("../../views/study-figures.ts"),
  ]);
  const files = Object.entries({ [TABLE]: csvBytes(outcomesSheet(outcomes)), ...studyFigures(outcomes) });
  for (const [name, body] of files) await saveFile(join(folder, name), body);
  return files.map(([name]) => join(folder, name));
}
