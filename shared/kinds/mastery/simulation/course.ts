import { InputError } from "../../../contracts/errors.ts";
import type { Sheet } from "../../../contracts/files.ts";
import { MASTERED, NOT_MASTERED, rightOrWrong } from "../../../contracts/responses.ts";
import { seededRandom } from "../../../numerics/random.ts";
import { range } from "../../../numerics/statistics.ts";
import { cellAt } from "../course/course.ts";
import { MAX_CELLS } from "../course/roll.ts";
import { marksSheet, numberedNames, prerequisitesSheet, qMatrixSheet } from "../data/sheets.ts";
import { errorRange, type SimulationSettings } from "./settings.ts";
import { drawTerm } from "./term.ts";

export interface SimulatedCourse {
  /** By table name, such as `week 1/responses`. */
  readonly tables: Readonly<Record<string, Sheet>>;
  /** The true profiles after the last quiz. */
  readonly truth: Sheet;
}

/** Every item is new, needs all of its skills, and has at most two. */
export function simulateCourse(settings: SimulationSettings, quizCount: number): SimulatedCourse {
  const { students, skills: skillCount, learning, forgetting, absence } = settings;
  if (students * skillCount * quizCount > MAX_CELLS)
    throw new InputError(
      "bad-option",
      "A course cannot be that large. Ask for fewer students, skills or quizzes.",
    );
  const skillsPerQuiz = Math.max(settings.skillsPerQuiz, Math.ceil(skillCount / quizCount));
  const { course, truth } = drawTerm(seededRandom(settings.seed, "term"), {
    studentCount: students,
    skillCount,
    quizCount,
    skillsPerQuiz,
    learning,
    forgetting,
    absence,
    itemsPerSkill: settings.itemsPerSkill,
    chain: settings.prerequisites,
    slipAndGuess: errorRange(settings),
    shared: settings.skillsPerItem > 1 ? 0.25 : 0,
  });
  const [ids, skills] = [
    numberedNames("S", students, 3),
    range(skillCount).map((skill) => `skill${skill + 1}`),
  ];
  const tables: Record<string, Sheet> = {};
  course.sittings.forEach(({ exam, students: present }, quiz) => {
    const items = exam.itemSkills.map((_, item) => `Q${item + 1}`);
    tables[`week ${quiz + 1}/qmatrix`] = qMatrixSheet(exam, { items, skills });
    tables[`week ${quiz + 1}/responses`] = marksSheet(
      present.map((student) => ids[student]),
      items,
      rightOrWrong(exam.responses),
    );
  });
  const prerequisites = prerequisitesSheet(course, skills);
  if (prerequisites.rowCount > 0) tables.prerequisites = prerequisites;
  const profiles = Int8Array.from(range(students * skillCount), (at) =>
    truth[cellAt(course, 0, at, quizCount - 1)] ? MASTERED : NOT_MASTERED,
  );
  return { tables, truth: marksSheet(ids, skills, profiles) };
}
