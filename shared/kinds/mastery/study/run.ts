import { responsesOfMarks } from "../../../contracts/response-writer.ts";
import { openSession } from "../../../network/session.ts";
import { seededRandom } from "../../../numerics/random.ts";
import { range } from "../../../numerics/statistics.ts";
import type { QMatrix } from "../data/qmatrix.ts";
import { type MethodName, methodNamed } from "../methods/methods.ts";
import { augmentFromLabels } from "../methods/sdcm-da/augment.ts";
import { type Diagnoses, runDiagnoses } from "../model/diagnosis.ts";
import { drawStudents, type Students } from "../model/draw-students.ts";
import { posteriorGraph } from "../model/posterior-graph.ts";
import { type Classroom, drawClassroom } from "../simulation/classroom.ts";
import { type Condition, DESIGNS, type DesignName, type Factors, type Size } from "./designs.ts";
import { type Scores, scoreDiagnoses, subscores } from "./scores.ts";

export interface StudyOptions {
  readonly designs: readonly DesignName[];
  readonly methods: readonly MethodName[];
  readonly size: Size;
  /** Classrooms per condition, instead of the size's own number. */
  readonly repeats?: number;
  readonly seed: number;
}

/** One classroom to simulate. */
export interface Trial extends Condition {
  readonly design: DesignName;
  readonly repeat: number;
}

/** The yardsticks: Bayes' rule under the true model, and mastery at more than half of a skill's items right. */
export const LIMIT = "limit";
export const SUBSCORE = "subscore";

/** How one method did on one classroom's new students. */
export interface Outcome extends Factors, Scores {
  readonly design: DesignName;
  readonly skills: number;
  readonly items: number;
  readonly students: number;
  readonly repeat: number;
  readonly method: string;
  /** The limit's PAR less this method's. */
  readonly gap: number;
}

const NEW_STUDENTS = 5000;

export function trialsOf({ designs, size, repeats }: Omit<StudyOptions, "methods" | "seed">): Trial[] {
  return designs.flatMap((design) =>
    DESIGNS[design]
      .conditions(size)
      .flatMap((condition) =>
        range(repeats ?? DESIGNS[design].repeats[size]).map((repeat) => ({ ...condition, design, repeat })),
      ),
  );
}

/** The seed follows the recipe, so a classroom is the same whichever methods, designs or size are run. */
function labelOf({ design, recipe, repeat }: Trial, seed: number): string {
  const anySize = DESIGNS[design].sharesExams && { studentCount: 0, labelled: 0 };
  return JSON.stringify([seed, { ...recipe, ...anySize }, repeat]);
}

export function drawTrial(trial: Trial, seed: number): Classroom & { readonly unseen: Students } {
  const random = seededRandom("study", labelOf(trial, seed));
  const classroom = drawClassroom(random, trial.recipe);
  return { ...classroom, unseen: drawStudents(random, classroom.truth, NEW_STUDENTS, trial.recipe.missing) };
}

export async function diagnoseWith(
  graph: Uint8Array,
  { itemSkills, skillCount }: QMatrix,
  answers: Int8Array,
): Promise<Diagnoses> {
  const session = await openSession(graph);
  try {
    return await runDiagnoses(session, responsesOfMarks(answers, itemSkills.length), skillCount);
  } finally {
    await session.close();
  }
}

/** The yardsticks, then each method that can run. What is scored is the method's exported file. */
export async function runTrial(
  trial: Trial,
  { methods, seed }: Pick<StudyOptions, "methods" | "seed">,
): Promise<Outcome[]> {
  const { design, factors, repeat } = trial;
  const { exam, truth, unseen } = drawTrial(trial, seed);
  const score = async (graph: Uint8Array): Promise<Scores> =>
    scoreDiagnoses(await diagnoseWith(graph, exam, unseen.answers), unseen.profiles, exam.skillCount);
  const limit = await score(posteriorGraph([truth]));
  const scored: [string, Scores][] = [
    [LIMIT, limit],
    [SUBSCORE, scoreDiagnoses(subscores(exam, unseen.answers), unseen.profiles, exam.skillCount)],
  ];
  for (const name of methods.filter((method) => DESIGNS[design].methods?.includes(method) ?? true)) {
    const method = methodNamed(name);
    if (method.obstacle(exam) !== undefined) continue;
    const random = seededRandom(name, labelOf(trial, seed));
    const rows = method.augments ? augmentFromLabels(exam, random, factors.augmentedRows) : undefined;
    const { graph } = await method.fit(exam, { random, engine: "onnx", monotone: false }, rows);
    scored.push([name, await score(graph)]);
  }
  const size = { skills: exam.skillCount, items: exam.itemSkills.length, students: exam.studentCount };
  return scored.map(([method, scores]) => ({
    design,
    ...factors,
    ...size,
    repeat,
    method,
    ...scores,
    gap: limit.par - scores.par,
  }));
}
