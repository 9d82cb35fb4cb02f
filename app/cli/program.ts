import { Command } from "commander";
import { description, version } from "../../package.json";
import { addAugmentCommand } from "./commands/augment.ts";
import { addBatchesCommand } from "./commands/batches.ts";
import { addBloomCommand } from "./commands/bloom.ts";
import { addConvertCommand } from "./commands/convert.ts";
import { addDiagnoseCommand } from "./commands/diagnose.ts";
import { addExportCommand } from "./commands/export.ts";
import { addGradeCommand } from "./commands/grade.ts";
import { addInspectCommand } from "./commands/inspect.ts";
import {
  addDeleteCommand,
  addForgetCommand,
  addListCommand,
  addReleasesCommand,
  addRollbackCommand,
} from "./commands/life-cycle.ts";
import { addNextCommand } from "./commands/next.ts";
import { addReplayCommand } from "./commands/replay.ts";
import { addResultsCommand } from "./commands/results.ts";
import { addServeCommand } from "./commands/serve.ts";
import { addSimulateCommand } from "./commands/simulate.ts";
import { addStackCommand } from "./commands/stack.ts";
import { addStudyCommand } from "./commands/study.ts";
import { addTemplateCommand } from "./commands/template.ts";
import { addRetrainCommand, addTrainCommand } from "./commands/train.ts";
import { DEFAULT_STORE } from "./context.ts";
import { checkOutputPaths } from "./output-paths.ts";

/** In the order of the help. */
const COMMANDS = [
  addTrainCommand,
  addResultsCommand,
  addDiagnoseCommand,
  addGradeCommand,
  addBloomCommand,
  addNextCommand,
  addReplayCommand,
  addInspectCommand,
  addServeCommand,
  addConvertCommand,
  addTemplateCommand,
  addListCommand,
  addReleasesCommand,
  addRollbackCommand,
  addBatchesCommand,
  addRetrainCommand,
  addExportCommand,
  addForgetCommand,
  addDeleteCommand,
  addAugmentCommand,
  addSimulateCommand,
  addStudyCommand,
  addStackCommand,
];

export function createProgram(): Command {
  const program = new Command("skillscope")
    .description(description)
    .version(version)
    .option("--store <place>", "where datasets and models are kept: a folder, or s3://bucket", DEFAULT_STORE)
    .option("--json", "print results and errors as JSON")
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError("Add --help to see how it is called.")
    .hook("preAction", (_, command) => checkOutputPaths(command))
    .exitOverride();
  for (const add of COMMANDS) add(program);
  return program;
}
