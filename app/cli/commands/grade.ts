import type { Command } from "commander";
import {
  askDataset,
  deliverReply,
  KEEP_HELP,
  type ReplyOptions,
  readQueryFile,
  withReplyOptions,
} from "../reply-output.ts";
import { givenSettings, withColumnOptions } from "../setting-options.ts";

export function addGradeCommand(program: Command): void {
  const command = program
    .command("grade")
    .description("predict each student's final grade from their marks, as advice to the teacher")
    .argument("<dataset>")
    .argument("<file>", "the students' marks; with a column `final`, given and predicted grades are compared")
    .option("--keep", KEEP_HELP);
  withColumnOptions(withReplyOptions(command)).action(
    async (dataset: string, path: string, options: ReplyOptions) => {
      const reply = await askDataset(command, dataset, "grade", {
        ...(await readQueryFile(path, options)),
        options: givenSettings({ ...options }),
      });
      await deliverReply(command, reply, async () =>
        (await import("../text/students.tsx")).studentsText(reply),
      );
    },
  );
}
