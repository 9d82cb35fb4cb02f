import { InputError } from "../../../contracts/errors.ts";
import type { Sheet } from "../../../contracts/files.ts";
import { seededRandom } from "../../../numerics/random.ts";
import { MAX_ANSWERS } from "../../../tables/limits.ts";
import { withCommas } from "../../../tables/names.ts";
import { datasetSheets, marksSheet, numberedNames, plainNames } from "../data/sheets.ts";
import { drawStudents } from "../model/draw-students.ts";
import { type ClassroomRecipe, drawClassroom } from "./classroom.ts";
import { errorRange, type SimulationSettings } from "./settings.ts";

export interface SimulatedDataset {
  /** By table name. */
  readonly tables: Readonly<Record<string, Sheet>>;
  /** The answers of other students of the same model. */
  readonly batch: Sheet;
  /** The true profiles of the dataset's students, and of the batch's. */
  readonly truth: Sheet;
  readonly batchTruth: Sheet;
}

const USUALLY_LABELLED = 30;

export function simulateDataset(settings: SimulationSettings): SimulatedDataset {
  const { newStudents, missing, seed } = settings;
  const problem = problemWith(settings);
  if (problem !== undefined) throw new InputError("bad-option", problem);
  const { exam, truth, profiles } = drawClassroom(seededRandom(seed, "classroom"), recipeOf(settings));
  const batch = drawStudents(seededRandom(seed, "batch"), truth, newStudents, missing);
  const names = plainNames(exam);
  const newIds = numberedNames("N", newStudents, 3);
  return {
    tables: datasetSheets({ ...exam, prerequisites: truth.prerequisites }, names),
    batch: marksSheet(newIds, names.items, batch.answers),
    truth: marksSheet(names.ids, names.skills, profiles),
    batchTruth: marksSheet(newIds, names.skills, batch.profiles),
  };
}

function problemWith(settings: SimulationSettings): string | undefined {
  const { students, newStudents, items, skills, labelled = 0 } = settings;
  if (items < skills)
    return `${items} items cannot tell ${skills} skills apart. Raise --items or lower --skills.`;
  if (labelled > students) return `--labelled is ${labelled}, but there are only ${students} students.`;
  if (Math.max(students, newStudents) * items > MAX_ANSWERS) {
    return `A file may hold ${withCommas(MAX_ANSWERS)} answers. Ask for fewer students or items.`;
  }
  return undefined;
}

function recipeOf(settings: SimulationSettings): ClassroomRecipe {
  const { rule, correlation, missing, wrongEntries, wrongLabels } = settings;
  return {
    rule,
    correlation,
    missing,
    wrongEntries,
    qMatrix: { itemCount: settings.items, skillCount: settings.skills, maxSkills: settings.skillsPerItem },
    slipAndGuess: errorRange(settings),
    chain: settings.prerequisites,
    studentCount: settings.students,
    labelled: settings.labelled ?? USUALLY_LABELLED,
    rater: { falseMastered: wrongLabels, falseNotMastered: wrongLabels },
  };
}
