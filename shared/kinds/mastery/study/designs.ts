import type { MethodName } from "../methods/methods.ts";
import type { ClassroomRecipe } from "../simulation/classroom.ts";
import { pairsQMatrix } from "../simulation/qmatrix.ts";
import type { QuizRecipe } from "../simulation/quiz.ts";
import { CLASSES, CONTINUOUS, POINTS } from "./quizzes.ts";

export const DESIGN_NAMES = [
  "classes",
  "points",
  "continuous",
  "sdcm-da",
  "augmented-rows",
  "bi-qnn",
  "hard",
] as const;
export type DesignName = (typeof DESIGN_NAMES)[number];
export type Size = "quick" | "full";

/** What tells a design's conditions apart. Each design uses some of these. */
export interface Factors {
  readonly rule?: string;
  readonly quality?: string;
  readonly wrongLabels?: number;
  readonly augmentedRows?: number;
  readonly trouble?: string;
}

export interface Condition {
  readonly factors: Factors;
  /** A classroom is scored on new students, and a quiz on the class that sat it. */
  readonly recipe: ClassroomRecipe | QuizRecipe;
}

export interface StudyDesign {
  conditions(size: Size): Condition[];
  readonly repeats: Readonly<Record<Size, number>>;
  /** The methods that it concerns, if not all. */
  readonly methods?: readonly MethodName[];
  /** Whether classes of every size sit the same exams, so that a few exams give smooth curves. */
  readonly sharesExams?: boolean;
}

const SDCM_RULES = ["dina", "acdm", "dino"] as const;

/** Yoon, Gweon & Yoo (2024), section 4.1. */
const SDCM_QUALITIES = {
  good: { slipAndGuess: [0, 0.1], additiveParts: [0.1, 0.9] },
  medium: { slipAndGuess: [0.1, 0.2], additiveParts: [0.2, 0.8] },
  bad: { slipAndGuess: [0.2, 0.3], additiveParts: [0.3, 0.7] },
} as const;

/** Every student is labelled, and all profiles are equally common. */
function sdcmConditions(classSizes: readonly number[], errorRates: readonly number[]): Condition[] {
  const qMatrix = pairsQMatrix();
  return SDCM_RULES.flatMap((rule) =>
    Object.entries(SDCM_QUALITIES).flatMap(([quality, items]) =>
      classSizes.flatMap((studentCount) =>
        errorRates.map((wrongLabels) => ({
          factors: { rule, quality, wrongLabels },
          recipe: {
            qMatrix,
            rule,
            ...items,
            correlation: 0,
            studentCount,
            labelled: studentCount,
            rater: { wrongProfile: wrongLabels },
          },
        })),
      ),
    ),
  );
}

/** Tao et al. (2026), section 5.1. The class sizes, the Q-matrices and the rule are our choices. */
function biQnnConditions(classSizes: readonly number[]): Condition[] {
  const qualities = { high: [0.05, 0.15], low: [0.15, 0.25] } as const;
  return [
    [3, 15],
    [5, 30],
    [8, 40],
  ].flatMap(([skillCount, itemCount]) =>
    Object.entries(qualities).flatMap(([quality, slipAndGuess]) =>
      classSizes.map((studentCount) => ({
        factors: { rule: "gdina", quality },
        recipe: {
          qMatrix: { skillCount, itemCount, maxSkills: 3 },
          rule: "gdina" as const,
          slipAndGuess,
          correlation: 0.5,
          studentCount,
          labelled: studentCount,
        },
      })),
    ),
  );
}

const HARD_CLASSROOM: ClassroomRecipe = {
  qMatrix: { itemCount: 30, skillCount: 6, maxSkills: 3 },
  rule: "mixed",
  slipAndGuess: [0.05, 0.3],
  correlation: 0.5,
  masteryShare: [0.3, 0.7],
  studentCount: 30,
  labelled: 30,
  rater: { falseMastered: 0.1, falseNotMastered: 0.1 },
};

/** Each adds one more trouble to the hard classroom. */
const TROUBLES: Readonly<Record<string, Partial<ClassroomRecipe>>> = {
  "nothing more": {},
  "wrong Q-matrix": { wrongEntries: 0.1 },
  "missing answers": { missing: 0.25 },
  prerequisites: { chain: true },
  "lenient rater": { rater: { falseMastered: 0.35, falseNotMastered: 0.02 } },
  "five labelled": { labelled: 5 },
  "no labels": { labelled: 0 },
  "short test": { qMatrix: { itemCount: 15, skillCount: 5, maxSkills: 3 } },
  "eight skills": { qMatrix: { itemCount: 40, skillCount: 8, maxSkills: 3 } },
  "multiple choice": { slipAndGuess: [0.05, 0.15], guess: [0.2, 0.4], labelled: 0 },
  "most have mastered": { masteryShare: [0.7, 0.85] },
};

function quizDesign(kinds: Readonly<Record<string, QuizRecipe>>): StudyDesign {
  return {
    conditions: () => Object.entries(kinds).map(([trouble, recipe]) => ({ factors: { trouble }, recipe })),
    repeats: { quick: 1, full: 20 },
    methods: ["bayes", "gdina", "rasch"],
  };
}

export const DESIGNS: Readonly<Record<DesignName, StudyDesign>> = {
  classes: quizDesign(CLASSES),
  points: quizDesign(POINTS),
  continuous: quizDesign(CONTINUOUS),
  "sdcm-da": {
    conditions: (size) =>
      size === "full"
        ? sdcmConditions([10, 20, 30, 50, 100, 150], [0, 0.1, 0.2, 0.3, 0.4, 0.5])
        : sdcmConditions([20, 100], [0.1, 0.4]),
    repeats: { quick: 1, full: 2 },
  },
  "augmented-rows": {
    conditions: (size) =>
      (size === "full" ? sdcmConditions([20, 100], [0.1, 0.4]) : sdcmConditions([50], [0.2])).flatMap(
        ({ factors, recipe }) =>
          (size === "full" ? [300, 500, 1000, 3000, 5000, 10_000] : [300, 1000, 10_000]).map(
            (augmentedRows) => ({
              factors: { ...factors, augmentedRows },
              recipe,
            }),
          ),
      ),
    repeats: { quick: 1, full: 2 },
    methods: ["sdcm-da-nn", "sdcm-da-svm"],
  },
  "bi-qnn": {
    conditions: (size) => biQnnConditions(size === "full" ? [30, 100, 500] : [30, 100]),
    repeats: { quick: 1, full: 5 },
    sharesExams: true,
  },
  hard: {
    conditions: () =>
      Object.entries(TROUBLES).map(([trouble, change]) => ({
        factors: { trouble },
        recipe: { ...HARD_CLASSROOM, ...change },
      })),
    repeats: { quick: 1, full: 20 },
  },
};
