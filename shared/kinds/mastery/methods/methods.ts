import type { Random } from "../../../numerics/random.ts";
import { type BinaryExam, binaryExam, type Exam, labelledStudents } from "../data/exam.ts";
import { canList, profileSpace } from "../model/profiles.ts";
import { classicalObstacle } from "./classical/cost.ts";
import type { ClassicalRule } from "./classical/rules.ts";
import { inSteps } from "./classical/sequential.ts";
import type { FitOptions, MethodFit } from "./method.ts";
import { type Augmented, augmentFromLabels, labelsOnly } from "./sdcm-da/augment.ts";

export interface Method {
  /** Its graph gives the likelihood of answers, so it can be compared with others without labels. */
  readonly modelsAnswers: boolean;
  /** It trains on SDCM-DA's augmented rows, which a run makes once per fold for all such methods. */
  readonly augments: boolean;
  /** Its likelihood counts a mark of several points as several trials. */
  readonly weighsTrials?: true;
  /** It is there for comparison, and is released only when asked for alone. */
  readonly baseline?: boolean;
  /** Whether a default run with labels compares it with the default: in a classroom, or on any exam. */
  readonly byDefault?: "classroom" | "always";
  /** Why it cannot run on this exam, if it cannot. */
  obstacle(exam: Exam, monotone?: boolean): string | undefined;
  /** Augments by itself when it needs to and is given no rows. */
  fit(exam: Exam, options: FitOptions, augmented?: Augmented): Promise<MethodFit>;
}

type Classifier = (rows: Augmented, options: FitOptions) => Promise<MethodFit>;

const network: Classifier = async (...input) =>
  (await import("./sdcm-da/network.ts")).fitSdcmNetwork(...input);
const svm: Classifier = async (...input) => (await import("./sdcm-da/svm.ts")).fitSdcmSvm(...input);

function supervised(
  classifier: Classifier,
  makeRows: (exam: BinaryExam, random: Random) => Augmented,
): Method {
  return {
    modelsAnswers: false,
    augments: makeRows === augmentFromLabels,
    obstacle: (exam) =>
      labelledStudents(exam).length === 0 ? "It learns from labels, and there are none." : undefined,
    fit: (exam, options, augmented) =>
      classifier(augmented ?? makeRows(binaryExam(exam), options.random), options),
  };
}

function classical(rule: ClassicalRule): Method {
  return {
    modelsAnswers: true,
    augments: false,
    obstacle: (exam, monotone) => classicalObstacle(rule, inSteps(exam).exam, monotone),
    fit: async (exam, options) => (await import("./classical/fit.ts")).fitClassical(rule, exam, options),
  };
}

/** Items × profiles: 512 items at 12 skills, in a graph of 17 MB. */
const MAX_GNPC_CELLS = 2 ** 21;

/** The first is the default. The `labels-only` pair are SDCM-DA's baselines, without augmentation. */
export const METHODS = {
  bayes: {
    weighsTrials: true,
    modelsAnswers: true,
    augments: false,
    obstacle: () => undefined,
    fit: async (exam, options) => (await import("./bayes/fit.ts")).fitBayes(exam, options),
  },
  "sdcm-da-nn": { ...supervised(network, augmentFromLabels), byDefault: "always" },
  "sdcm-da-svm": { ...supervised(svm, augmentFromLabels), byDefault: "classroom" },
  "bi-qnn": {
    modelsAnswers: false,
    augments: false,
    obstacle: () => undefined,
    byDefault: "classroom",
    fit: async (exam, options) => (await import("./bi-qnn/fit.ts")).fitBiQnn(binaryExam(exam), options),
  },
  gdina: { ...classical("gdina"), byDefault: "always" },
  dina: classical("dina"),
  dino: classical("dino"),
  acdm: classical("acdm"),
  llm: classical("llm"),
  rrum: classical("rrum"),
  gnpc: {
    modelsAnswers: false,
    augments: false,
    obstacle: (exam) =>
      canList(exam) && exam.itemSkills.length * profileSpace(exam).size <= MAX_GNPC_CELLS
        ? undefined
        : "It holds an ideal answer for every item and profile, and these skills allow too many profiles.",
    fit: async (exam, options) => (await import("./gnpc.ts")).fitGnpc(binaryExam(exam), options),
  },
  rasch: {
    weighsTrials: true,
    modelsAnswers: true,
    augments: false,
    baseline: true,
    obstacle: () => undefined,
    fit: async (exam, options) => (await import("./rasch.ts")).fitRasch(exam, options),
  },
  "labels-only-nn": {
    ...supervised(network, labelsOnly),
    baseline: true,
    byDefault: "classroom",
  },
  "labels-only-svm": { ...supervised(svm, labelsOnly), baseline: true, byDefault: "classroom" },
} satisfies Record<string, Method>;

export type MethodName = keyof typeof METHODS;

export const METHOD_NAMES = Object.keys(METHODS) as MethodName[];

export function methodNamed(name: string): Method {
  return METHODS[name as MethodName];
}
