import { responsesOfMarks } from "../../../contracts/response-writer.ts";
import type { Random } from "../../../numerics/random.ts";
import type { BinaryExam, Exam } from "../data/exam.ts";
import type { QMatrix } from "../data/qmatrix.ts";
import { drawResponseModel, type ModelRecipe } from "../model/draw-model.ts";
import { drawStudents } from "../model/draw-students.ts";
import type { ResponseModel } from "../model/response-model.ts";
import { drawLabels, type Rater } from "./labels.ts";
import { drawQMatrix, misstateQMatrix, type QMatrixSize } from "./qmatrix.ts";

export interface ClassroomRecipe extends ModelRecipe {
  /** A Q-matrix, or the size of one to draw. */
  readonly qMatrix: QMatrix | QMatrixSize;
  readonly studentCount: number;
  /** How many of the students have labels. None if absent. */
  readonly labelled?: number;
  readonly rater?: Rater;
  /** The chance that an item is left unanswered. */
  readonly missing?: number;
  /** The chance that an entry of the teacher's Q-matrix is wrong. */
  readonly wrongEntries?: number;
}

export interface Classroom {
  /** What the teacher has. */
  readonly exam: Exam & BinaryExam;
  /** What made it. */
  readonly truth: ResponseModel;
  /** Students × skills: MASTERED or NOT_MASTERED. */
  readonly profiles: Int8Array;
}

export function drawClassroom(random: Random, recipe: ClassroomRecipe): Classroom {
  const { studentCount, labelled = 0, wrongEntries = 0 } = recipe;
  const qMatrix = "itemSkills" in recipe.qMatrix ? recipe.qMatrix : drawQMatrix(random, recipe.qMatrix);
  const truth = drawResponseModel(random, qMatrix, recipe);
  const { profiles, answers } = drawStudents(random, truth, studentCount, recipe.missing);
  const labels = drawLabels(random, profiles, qMatrix.skillCount, labelled, recipe.rater);
  const stated = misstateQMatrix(random, qMatrix, wrongEntries);
  const responses = responsesOfMarks(answers, stated.itemSkills.length);
  return { exam: { ...stated, studentCount, responses, answers, labels }, truth, profiles };
}
