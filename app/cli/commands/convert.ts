import { existsSync } from "node:fs";
import { basename } from "node:path";
import { type Command, Option } from "commander";
import type { Sheet, SourceFile } from "../../../shared/contracts/files.ts";
import type { Reply } from "../../../shared/contracts/replier.ts";
import { roleOf } from "../../../shared/pipeline/kinds.ts";
import { type Reading, readingSettings } from "../../../shared/tables/reading.ts";
import type { ResponseSettings } from "../../../shared/tables/responses.ts";
import { markingSettings } from "../../../shared/tables/settings.ts";
import { readSourceFile } from "../../local/folder.ts";
import { openSourceFile } from "../../local/large-file.ts";
import { refuseToReplace } from "../new-files.ts";
import { deliverReply } from "../reply-output.ts";
import { givenSettings, withColumnOptions } from "../setting-options.ts";

interface ConvertOptions {
  readonly reading?: boolean;
  readonly gradebook?: boolean;
  readonly qmatrix?: string;
  readonly out?: string;
  readonly force?: boolean;
}

export function addConvertCommand(program: Command): void {
  const command = program
    .command("convert")
    .description(
      "print a responses file as it was understood: id, then per item the share of its points, or empty",
    )
    .argument("<file>", "CSV, xlsx or a learning platform's export")
    .option("--qmatrix <file>", "use this Q-matrix's item names, order, keys and points")
    .addOption(
      new Option(
        "--gradebook",
        "read a gradebook, as a file of that name is: id, marks and final grade",
      ).conflicts("qmatrix"),
    )
    .option("--reading", "print what each column was taken for, and why, instead")
    .option("--out <file>", "write it there: CSV, or xlsx or JSON by the extension")
    .option("--force", "replace a responses table there that holds other answers");
  withColumnOptions(command, readingSettings.extend(markingSettings.shape));
  command.action(async (path: string, options: ConvertOptions) => {
    const qmatrix = options.qmatrix === undefined ? undefined : await readSourceFile(options.qmatrix);
    const [file, settings] = [await openSourceFile(path), givenSettings({ ...options })];
    const isGradebook = options.gradebook ?? (!qmatrix && roleOf(basename(path)) === "gradebook");
    const reply = isGradebook
      ? await convertGradebook(file, settings, options)
      : await (options.reading ? describe : convert)(file, qmatrix, settings);
    if (options.out !== undefined && !options.force) await checkLosesNoAnswers(options.out, reply.sheet);
    command.setOptionValue("format", "csv");
    await deliverReply(command, reply, () => "");
  });
}

/** An earlier conversion of the same class may be replaced, and no other responses table. */
async function checkLosesNoAnswers(path: string, sheet: Sheet): Promise<void> {
  if (roleOf(basename(path)) !== "responses" || !existsSync(path)) return;
  const [{ sharesMostRows }, { csvBytes }] = await Promise.all([
    import("../../../shared/tables/overlap.ts"),
    import("../../../shared/tables/write.ts"),
  ]);
  await refuseToReplace(
    [path],
    await sharesMostRows(await readSourceFile(path), { name: path, bytes: csvBytes(sheet) }),
  );
}

async function convert(
  file: SourceFile,
  qmatrixFile: SourceFile | undefined,
  marking: ResponseSettings,
): Promise<Reply & { reading: Reading }> {
  const [{ readResponses }, { readQMatrix }, { responsesSheet }] = await Promise.all([
    import("../../../shared/tables/responses.ts"),
    import("../../../shared/kinds/mastery/data/qmatrix-file.ts"),
    import("../../../shared/kinds/mastery/data/sheets.ts"),
  ]);
  const qmatrix = qmatrixFile && (await readQMatrix(qmatrixFile, { responses: file, settings: marking }));
  const responses = await readResponses(file, { items: qmatrix?.items, marking });
  const sheet = responsesSheet(responses);
  const notices = [...(qmatrix?.notices ?? []), ...responses.notices];
  const itemColumns = sheet.columns.slice(1);
  const json = (): object => ({
    items: responses.items,
    students: Array.from(responses.ids, (id, row) => ({
      id,
      answers: itemColumns.map(({ cell }) => cell(row)),
    })),
    reading: responses.reading,
    notices,
  });
  return { sheet, notices, json, reading: responses.reading };
}

/** Without a Q-matrix nothing is scored, so that a file which is refused can still be looked into. */
async function describe(
  file: SourceFile,
  qmatrix: SourceFile | undefined,
  settings: ResponseSettings,
): Promise<Reply> {
  const { outlineResponses } = await import("../../../shared/tables/responses.ts");
  return readingReply(await (qmatrix ? convert(file, qmatrix, settings) : outlineResponses(file, settings)));
}

async function convertGradebook(
  file: SourceFile,
  settings: ResponseSettings,
  options: ConvertOptions,
): Promise<Reply> {
  const { understoodGradebook } = await import("../../../shared/kinds/grades/tables/understood.ts");
  const reply = await understoodGradebook(file, settings);
  return options.reading ? readingReply(reply) : reply;
}

function readingReply({ reading, notices }: Pick<Reply, "notices"> & { reading: Reading }): Reply {
  const columns = (["title", "role", "why"] as const).map((name) => ({
    name,
    cell: (row: number): string => reading.columns[row][name],
  }));
  return {
    sheet: { rowCount: reading.columns.length, columns },
    notices,
    json: () => ({ reading, notices }),
  };
}
