import { mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { Notice, Sheet, SourceFile } from "../../../shared/contracts/files.ts";
import { roleOf } from "../../../shared/pipeline/kinds.ts";
import { nameKey } from "../../../shared/tables/names.ts";
import { type ReadingSettings, readingSettings } from "../../../shared/tables/reading.ts";
import { pathError, readSourceFile } from "../../local/folder.ts";
import { globalsOf } from "../context.ts";
import { printNotices, printResult } from "../output.ts";
import { givenSettings, withColumnOptions } from "../setting-options.ts";

interface TemplateOptions {
  readonly out: string;
  readonly skill?: readonly string[];
  readonly format: "csv" | "xlsx";
}

/** The templates' own columns. */
const TAKEN_NAMES = ["id", "item", "skills", "text", "key"];

export function addTemplateCommand(program: Command): void {
  const template = program
    .command("template")
    .description("write a Q-matrix and a labels table to fill in, with a responses file's own names")
    .argument("<file>", "the students' answers: CSV, xlsx or a learning platform's export")
    .option("--out <folder>", "the dataset's folder; a table that is already there is kept", ".")
    .option(
      "--skill <name>",
      "a skill to give a column; repeat it (default: those of the folder's Q-matrix)",
      addSkill,
    )
    .addOption(
      new Option("--format <format>", "xlsx keeps ids like 007 in a spreadsheet")
        .choices(["csv", "xlsx"])
        .default("csv"),
    );
  withColumnOptions(template, readingSettings.omit({ missing: true })).action(
    async (path: string, options: TemplateOptions, command: Command) => {
      const reply = await writeTemplates(await readSourceFile(path), options, givenSettings({ ...options }));
      const lines = [
        ...reply.files.map((file) => `Wrote ${file}`),
        ...reply.kept.map((file) => `Kept ${file}, which was already there`),
      ];
      await printResult(command, reply, () => lines.join("\n"));
      if (!globalsOf(command).json) printNotices(reply.notices);
    },
  );
}

function addSkill(text: string, earlier: readonly string[] = []): string[] {
  if ([...TAKEN_NAMES, "", ...earlier].map(nameKey).includes(nameKey(text))) {
    throw new InvalidArgumentError(
      `Give each skill a name of its own, other than ${TAKEN_NAMES.join(", ")}.`,
    );
  }
  return [...earlier, text.trim()];
}

async function writeTemplates(
  responses: SourceFile,
  { out, skill, format }: TemplateOptions,
  settings: ReadingSettings,
): Promise<{ files: string[]; kept: string[]; notices: Notice[] }> {
  const [{ outlineResponses }, { labelsTemplate, qMatrixTemplate }] = await Promise.all([
    import("../../../shared/tables/responses.ts"),
    import("../../../shared/kinds/mastery/data/sheets.ts"),
  ]);
  const { ids, items, notices } = await outlineResponses(responses, settings);
  await mkdir(out, { recursive: true }).catch(pathError(out));
  const names = await readdir(out).catch(pathError(out));
  // Any spelling or format counts, since a dataset can have only one file for a table.
  const [qmatrix, labels] = ["qmatrix", "labels"].map((table) =>
    names
      .filter((name) => roleOf(name) === table)
      .map((name) => join(out, name))
      .at(0),
  );
  const skills = skill ?? (qmatrix && !labels ? await skillsIn(qmatrix, responses, settings) : []);
  const files: string[] = [];
  if (!qmatrix) files.push(await createTable(join(out, `qmatrix.${format}`), qMatrixTemplate(items, skills)));
  if (!labels) files.push(await createTable(join(out, `labels.${format}`), labelsTemplate(ids, skills)));
  if (!labels && skills.length === 0) {
    notices.push({
      code: "no-skills",
      message: "Labels are optional. To give some, add a column for each skill beside the ids.",
    });
  }
  return { files, kept: [qmatrix, labels].filter((path) => path !== undefined), notices };
}

async function skillsIn(path: string, responses: SourceFile, settings: ReadingSettings): Promise<string[]> {
  const { readQMatrix } = await import("../../../shared/kinds/mastery/data/qmatrix-file.ts");
  return (await readQMatrix(await readSourceFile(path), { responses, settings })).skills;
}

async function createTable(path: string, sheet: Sheet): Promise<string> {
  const { csvFileChunks, xlsxBytes } = await import("../../../shared/tables/write.ts");
  const body = path.endsWith(".xlsx") ? await xlsxBytes(sheet) : csvFileChunks(sheet);
  await writeFile(path, body, { flag: "wx" }).catch(pathError(path));
  return path;
}
