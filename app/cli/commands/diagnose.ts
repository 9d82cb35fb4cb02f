import type { Command } from "commander";
import {
  askDataset,
  deliverReply,
  KEEP_HELP,
  needsDetail,
  type ReplyOptions,
  readQueryFile,
  withClassOptions,
} from "../reply-output.ts";
import { givenSettings, withColumnOptions } from "../setting-options.ts";

export function addDiagnoseCommand(program: Command): void {
  const command = program
    .command("diagnose")
    .description("tell which skills each student in a file has mastered")
    .argument("<dataset>")
    .argument("<file>", "the students' answers: CSV, xlsx or a learning platform's export")
    .option("--labels <file>", "your own judgements of these students, to be weighed with their answers")
    .option("--keep", KEEP_HELP);
  withColumnOptions(withClassOptions(command)).action(
    async (dataset: string, path: string, options: ReplyOptions) => {
      const detail = needsDetail(options);
      const reply = await askDataset(command, dataset, "diagnose", {
        ...(await readQueryFile(path, options)),
        options: { detail, ...givenSettings({ ...options }) },
      });
      await deliverReply(command, reply, async () =>
        (await import("../text/students.tsx")).studentsText(reply),
      );
    },
  );
}
