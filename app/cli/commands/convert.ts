import type { Command } from "commander";
import type { SourceFile } from "../../../shared/contracts/files.ts";
import type { Reply } from "../../../shared/contracts/replier.ts";
import { type MarkingSettings, markingSettings } from "../../../shared/tables/settings.ts";
import { readSourceFile } from "../../local/folder.ts";
import { deliverReply, readQueryFile } from "../reply-output.ts";
import { settingOption } from "../setting-options.ts";

interface ConvertOptions extends Partial<MarkingSettings> {
  readonly qmatrix?: string;
  readonly out?: string;
}

export function addConvertCommand(program: Command): void {
  const command = program
    .command("convert")
    .description(
      "print a responses file as it was understood: id, then per item the share of its points, or empty",
    )
    .argument("<file>", "CSV, xlsx or a learning platform's export")
    .option("--qmatrix <file>", "use this Q-matrix's item names, order, keys and points")
    .option("--out <file>", "write it there: CSV, or xlsx or JSON by the extension");
  for (const [name, schema] of Object.entries(markingSettings.shape))
    command.addOption(settingOption(name, schema));
  command.action(async (path: string, options: ConvertOptions) => {
    const qmatrix = options.qmatrix === undefined ? undefined : await readInput(options.qmatrix, options);
    const reply = await convert(await readInput(path, options), qmatrix, options);
    command.setOptionValue("format", "csv");
    await deliverReply(command, reply, () => "");
  });
}

async function readInput(path: string, options: ConvertOptions): Promise<SourceFile> {
  const query = await readQueryFile(path, options);
  return "file" in query ? query.file : readSourceFile(path);
}

async function convert(
  file: SourceFile,
  qmatrixFile: SourceFile | undefined,
  marking: ConvertOptions,
): Promise<Reply> {
  const [{ readResponses }, { readQMatrix }, { responsesSheet }] = await Promise.all([
    import("../../../shared/tables/responses.ts"),
    import("../../../shared/kinds/mastery/data/qmatrix-file.ts"),
    import("../../../shared/kinds/mastery/data/sheets.ts"),
  ]);
  const qmatrix = qmatrixFile && (await readQMatrix(qmatrixFile, { responses: file }));
  const responses = await readResponses(file, { items: qmatrix?.items, marking });
  const sheet = responsesSheet(responses);
  const notices = [...(qmatrix?.notices ?? []), ...responses.notices];
  const itemColumns = sheet.columns.slice(1);
  const json = (): object => ({
    items: responses.items,
    students: responses.ids.map((id, row) => ({ id, answers: itemColumns.map(({ cell }) => cell(row)) })),
    notices,
  });
  return { sheet, notices, json };
}
