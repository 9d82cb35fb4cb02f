import type { Command } from "commander";
import { readSourceFile } from "../../local/folder.ts";
import { storeOf } from "../context.ts";
import { printResult } from "../output.ts";

export function addNextCommand(program: Command): void {
  const command = program
    .command("next")
    .description("take one step of an adaptive test: the next item, or the result")
    .argument("<dataset>")
    .argument(
      "[answers.json]",
      'the answers so far, as {"answers": [{"item": "E4", "score": 1}]}; none to begin',
    );
  command.action(async (dataset: string, path: string | undefined) => {
    const [{ parseInput }, { ModelCache }, { nextStep }, { parseJson }, { stepRequestSchema }] =
      await Promise.all([
        import("../../../shared/contracts/errors.ts"),
        import("../../../shared/pipeline/model-cache.ts"),
        import("../../../shared/pipeline/replies.ts"),
        import("../../../shared/tables/json.ts"),
        import("../../../shared/contracts/steps.ts"),
      ]);
    const file = path === undefined ? undefined : await readSourceFile(path);
    const json = file ? parseJson(file, "bad-request") : { answers: [] };
    const request = parseInput(stepRequestSchema, json, "bad-request", { file: file?.name });
    const step = await nextStep(new ModelCache(await storeOf(command)), dataset, request);
    await printResult(command, step, async () => (await import("../text/step.ts")).stepText(step));
  });
}
