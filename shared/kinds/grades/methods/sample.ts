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
 * Chooses the features by ridge's leave-one-out error. Counts and spans say much in some gradebooks, and are noise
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
  const stride = Math.ceil(students.length / MAX_TRIAL_STUDENTS);
  const trial = students.filter((_, index) => index % stride === 0);
  const errors = recipes.map((recipe) => ridgeLines(sampleOf(trial, recipe, gradeCount), [1])[0].error);
  const best = recipes[argmax(errors.map((error) => -error))];
  return { norms: best.norms, sample: sampleOf(students, best, gradeCount) };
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
