import { join } from "node:path";
import { InputError } from "../../shared/contracts/errors.ts";
import type { Sheet } from "../../shared/contracts/files.ts";
import { type Gradebook, SCORE_EXPORTS } from "../reports/score-exports.ts";
import { type ClassReply, studentFiles } from "../reports/student-files.tsx";
import type { Occasion, ReplyJson } from "../views/reply.ts";
import { saveFile } from "./output.ts";

export async function saveStudentFiles(folder: string, reply: ClassReply, occasion: Occasion): Promise<void> {
  for (const { name, html } of studentFiles(reply, occasion)) await saveFile(join(folder, name), html);
}

export function scoreSheet(reply: ReplyJson, gradebook: Gradebook): Sheet {
  if (reply.kind !== "mastery")
    throw new InputError(
      "wrong-kind",
      `--format ${gradebook} writes a quiz's scores, and this is a ${reply.kind} dataset.`,
    );
  const { columns, rows } = SCORE_EXPORTS[gradebook](reply);
  return {
    rowCount: rows.length,
    columns: columns.map((name, column) => ({ name, cell: (row) => rows[row][column] })),
  };
}
