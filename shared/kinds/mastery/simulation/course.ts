import { InputError } from "../../../contracts/errors.ts";
import type { Sheet } from "../../../contracts/files.ts";
import { MASTERED, NOT_MASTERED, rightOrWrong } from "../../../contracts/responses.ts";
import { seededRandom } from "../../../numerics/random.ts";
import { range } from "../../../numerics/statistics.ts";
import { cellAt } from "../course/course.ts";
import { MAX_CELLS } from "../course/roll.ts";
import { directPrerequisites } from "../data/qmatrix.ts";
import { marksSheet, numberedNames } from "../data/sheets.ts";
import type { SimulationSettings } from "./settings.ts";
import { drawTerm } from "./term.ts";

export interface SimulatedCourse {
  /** By table name, such as `week 1/responses`. */
  readonly tables: Readonly<Record<string, Sheet>>;
  /** The true profiles after the last quiz. */
  readonly truth: Sheet;
}

function sheetOf(header: readonly string[], rows: readonly (readonly (string | number)[])[]): Sheet {
  return {
    rowCount: rows.length,
    columns: header.map((name, column) => ({ name, cell: (row) => rows[row][column] })),
  };
}

/** Every item is new, needs all of its skills, and has at most two. */
export function simulateCourse(settings: SimulationSettings, quizCount: number): SimulatedCourse {
  const { students, skills: skillCount, leastError, mostError, learning, forgetting, absence } = settings;
  if (students * skillCount * quizCount > MAX_CELLS)
    throw new InputError(
      "bad-option",
      "A course cannot be that large. Ask for fewer students, skills or quizzes.",
    );
  if (leastError > mostError)
    throw new InputError("bad-option", `--least-error (${leastError}) is above --most-error (${mostError}).`);
  const skillsPerQuiz = Math.max(settings.skillsPerQuiz, Math.ceil(skillCount / quizCount));
  const { course, truth } = drawTerm(seededRandom(settings.seed, "term"), {
    ...{ studentCount: students, skillCount, quizCount, skillsPerQuiz, learning, forgetting, absence },
    ...{
      itemsPerSkill: settings.itemsPerSkill,
      chain: settings.prerequisites,
      slipAndGuess: [leastError, mostError],
    },
    shared: settings.skillsPerItem > 1 ? 0.25 : 0,
  });
  const [ids, skills] = [
    numberedNames("S", students, 3),
    range(skillCount).map((skill) => `skill${skill + 1}`),
  ];
  const tables: Record<string, Sheet> = {};
  course.sittings.forEach(({ exam, students: present }, quiz) => {
    const items = exam.itemSkills.map((_, item) => `Q${item + 1}`);
    const rows = exam.itemSkills.map((needed, item) => [
      items[item],
      ...skills.map((_, skill) => Number(needed.includes(skill))),
    ]);
    tables[`week ${quiz + 1}/qmatrix`] = sheetOf(["item", ...skills], rows);
    tables[`week ${quiz + 1}/responses`] = marksSheet(
      present.map((student) => ids[student]),
      items,
      rightOrWrong(exam.responses),
    );
  });
  const pairs = directPrerequisites(course.prerequisites).map(({ skill, requires }) => [
    skills[skill],
    skills[requires],
  ]);
  if (pairs.length > 0) tables.prerequisites = sheetOf(["skill", "requires"], pairs);
  const profiles = Int8Array.from(range(students * skillCount), (at) =>
    truth[cellAt(course, 0, at, quizCount - 1)] ? MASTERED : NOT_MASTERED,
  );
  return { tables, truth: marksSheet(ids, skills, profiles) };
}
