import type { Cell } from "../../shared/contracts/files.ts";
import { scoreOf, shareOf } from "../views/mastery/scores.ts";
import type { MasteryReply } from "../views/reply.ts";
import { nameOf } from "../views/words.ts";

export interface Rows {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Cell[])[];
}

/** A class's scores as each gradebook's importer takes them. The reply must come with its detail. */
export const SCORE_EXPORTS = {
  /**
   * Canvas looks a student up by ID, SIS User ID, SIS Login ID and name, in that order (gradebook_importer.rb).
   * ID stays empty, since a school's number there could be taken for another student's number in Canvas.
   */
  canvas(reply: MasteryReply): Rows {
    const { columns, rows } = percentages(reply);
    return {
      columns: ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", ...columns],
      rows: [
        ["Points Possible", null, null, null, null, ...columns.map(() => 100)],
        ...reply.students.map((student, row) => [
          nameOf(student),
          null,
          student.id,
          student.id,
          student.group ?? null,
          ...rows[row],
        ]),
      ],
    };
  },

  /** Moodle asks which column names the user, and offers the first. */
  moodle(reply: MasteryReply): Rows {
    const { columns, rows } = percentages(reply);
    const byEmail = reply.students.every(({ id }) => id.includes("@"));
    return {
      columns: [byEmail ? "Email address" : "ID number", "Full name", ...columns],
      rows: reply.students.map(({ id, name }, row) => [id, name ?? null, ...rows[row]]),
    };
  },
};

export type Gradebook = keyof typeof SCORE_EXPORTS;

/** Points earned, which a student can check, and not the model's chances. What was not given stays empty. */
function percentages({ dataset, skills, items = [], students }: MasteryReply): Rows {
  const parts = [undefined, ...skills.keys()].filter(
    (skill) => skill === undefined || items.some((item) => item.skills.includes(skill)),
  );
  return {
    columns: parts.map((skill) => `${dataset}${skill === undefined ? "" : `: ${skills[skill]}`} (%)`),
    rows: students.map((student) =>
      parts.map((skill) => {
        const share = shareOf(scoreOf(student, items, skill));
        return share === null ? null : Math.round(share * 10_000) / 100;
      }),
    ),
  };
}
