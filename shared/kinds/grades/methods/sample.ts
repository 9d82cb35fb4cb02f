import { argmax } from "../../../numerics/statistics.ts";
import type { CategoryNorm } from "../card.ts";
import { type Summary, summarise } from "../features.ts";
import type { Marks } from "../tables/gradebook.ts";
import type { MarkedSample } from "./adapc.ts";
import { fitFeatures, fitNorms, standardise } from "./norms.ts";
import { ridgeLines } from "./ridge.ts";

export interface GradedMarks {
  readonly marks: Marks;
  /** The final grade's place on the scale. */
  readonly final: number;
}

interface Recipe {
  readonly norms: readonly CategoryNorm[];
  readonly used: readonly (keyof Summary)[];
}

const MAX_TRIAL_STUDENTS = 500;

/**
 * Chooses the features by ridge's leave-one-out error. Counts, spans and trends say much in some gradebooks, and are noise
 * in others. And an empty category may mean nothing, so that it is best guessed from the student's other marks,
 * or work not handed in, which a guess only blurs.
 */
export function bestSample(
  students: readonly GradedMarks[],
  gradeCount: number,
): { norms: readonly CategoryNorm[]; sample: MarkedSample } {
  const guessing = fitNorms(students.map(({ marks }) => marks));
  const plain = guessing.map((norm) => (norm.fewestMarks === 0 ? { ...norm, slope: 0 } : norm));
  const recipes: Recipe[] = [
    { norms: guessing, used: ["means"] },
    { norms: guessing, used: ["means", "spans"] },
    { norms: guessing, used: ["means", "counts"] },
    { norms: plain, used: ["means", "counts"] },
    { norms: plain, used: ["means", "counts", "spans"] },
  ];
  const trial = evenPart(students, MAX_TRIAL_STUDENTS);
  const bestOf = (choices: readonly Recipe[]): Recipe =>
    choices[argmax(choices.map((recipe) => -ridgeLines(sampleOf(trial, recipe, gradeCount), [1])[0].error))];
  const orderless = bestOf(recipes);
  const best = bestOf([orderless, { ...orderless, used: [...orderless.used, "trends"] }]);
  return { norms: best.norms, sample: sampleOf(students, best, gradeCount) };
}

/** At most so many, taken evenly from first to last. */
export function evenPart<Row>(rows: readonly Row[], most: number): Row[] {
  const stride = Math.ceil(rows.length / most);
  return rows.filter((_, index) => index % stride === 0);
}

function sampleOf(
  students: readonly GradedMarks[],
  { norms, used }: Recipe,
  gradeCount: number,
): MarkedSample {
  const marks = students.map((student) => student.marks);
  const summaries = marks.map((own) => summarise(own, norms));
  const features = fitFeatures(summaries, used);
  const rows = summaries.map((summary) => standardise(summary, features));
  return { rows, finals: students.map(({ final }) => final), gradeCount, marks, features };
}
