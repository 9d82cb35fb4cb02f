import type { Command } from "commander";
import type { GradesReply } from "../../../shared/kinds/grades/schemas.ts";
import {
  askDataset,
  deliverReply,
  type ReplyOptions,
  readQueryFile,
  withReplyOptions,
} from "../reply-output.ts";

export function addGradeCommand(program: Command): void {
  const command = program
    .command("grade")
    .description("predict each student's final grade from their marks, as advice to the teacher")
    .argument("<dataset>")
    .argument(
      "<file>",
      "the students' marks; with a column `final`, given and predicted grades are compared",
    );
  withReplyOptions(command).action(async (dataset: string, path: string, options: ReplyOptions) => {
    const reply = await askDataset(command, dataset, "grade", await readQueryFile(path, options));
    await deliverReply(command, reply, async () => {
      const [{ GradesView }, { viewText }] = await Promise.all([
        import("../../views/grades-view.tsx"),
        import("../text/view.tsx"),
      ]);
      return viewText(<GradesView reply={reply.json() as GradesReply} />, "print");
    });
  });
}
