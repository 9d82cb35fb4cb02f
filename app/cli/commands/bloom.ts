import type { Command } from "commander";
import type { BloomReply } from "../../../shared/kinds/bloom/schemas.ts";
import { globalsOf } from "../context.ts";
import { printNote } from "../output.ts";
import {
  askDataset,
  deliverReply,
  type ReplyOptions,
  readQueryFile,
  withReplyOptions,
} from "../reply-output.ts";

interface BloomOptions extends ReplyOptions {
  readonly dataset?: string;
  readonly blueprint?: string;
  readonly levels?: string;
  readonly intended?: string;
}

export function addBloomCommand(program: Command): void {
  const command = program
    .command("bloom")
    .description("tell each question's Bloom level, and flag those that miss their intended one")
    .argument("<file>", "a table with a column `text` and perhaps `intended`, or one question per line")
    .option("--dataset <name>", "use a trained pool of questions instead of the built-in prior alone")
    .option("--blueprint <mix>", 'compare the levels with this mix, such as "remember=20,apply=80"')
    .option("--intended <level>", "the level aimed at by questions that name none")
    .option("--levels <count>", "merge the upper levels, leaving 4 or 2");
  withReplyOptions(command).action(async (path: string, options: BloomOptions) => {
    const { dataset, blueprint, levels, intended, release } = options;
    if (release !== undefined && dataset === undefined) command.error("error: --release needs --dataset");
    const query = { ...(await readQueryFile(path, options)), options: { blueprint, levels, intended } };
    const reply =
      dataset === undefined
        ? await (await import("../../../shared/pipeline/replies.ts")).tagWithoutDataset(query)
        : await askDataset(command, dataset, "bloom", query);
    const tags = reply.json() as BloomReply;
    let isShown = globalsOf(command).json;
    await deliverReply(command, reply, async () => {
      isShown = true;
      return (await import("../text/bloom.ts")).bloomText(tags);
    });
    // A sheet has a row per question and no place for the blueprint.
    if (!isShown && tags.mix[0].target !== undefined)
      printNote((await import("../text/bloom.ts")).mixText(tags.mix));
  });
}
