import { MASTERED, NOT_JUDGED } from "../../../../contracts/responses.ts";
import { clamp, mean } from "../../../../numerics/statistics.ts";
import type { BinaryExam } from "../../data/exam.ts";
import { posteriorGraph } from "../../model/posterior-graph.ts";
import { MAX_LISTED_SKILLS } from "../../model/profiles.ts";
import type { FitOptions, MethodFit } from "../method.ts";
import { augmentedGraph } from "./augmentation.ts";
import type { Draw } from "./chain.ts";

import { answersPerItem } from "./schedule.ts";
import { samplePosterior } from "./stages.ts";
import { statedModel } from "./stated-model.ts";
import { meanModel, requirementChances, runModels, widenedQMatrix } from "./summary.ts";

/** Each model averaged over adds to the cost of every diagnosis, and a narrow posterior needs only its mean. */
const AVERAGED_MODELS = 4;
const NARROW_ANSWERS_PER_ITEM = 200;
/** Items × profiles, past which several models would make the file large. */
const MAX_AVERAGED_CELLS = 2 ** 19;

/**
 * The `bayes` method: one hierarchical model of items, profiles, labels and the Q-matrix, sampled by Gibbs.
 * Its classifier is Bayes' rule where profiles can be listed, and a network trained on its students elsewhere.
 */
export async function fitBayes(exam: BinaryExam, options: FitOptions): Promise<MethodFit> {
  const posterior = samplePosterior(options.random, exam);
  const { draws, mastery } = posterior;
  const requirements = requirementChances(exam, draws);
  const widened = widenedQMatrix(exam, requirements);
  const model = meanModel(exam, widened, draws);
  const { responseModel, intervals } = statedModel(options.random, exam, model, posterior);
  const isNarrow = answersPerItem(exam) > NARROW_ANSWERS_PER_ITEM;
  const isHeavy =
    exam.itemSkills.length * 2 ** Math.min(exam.skillCount, MAX_LISTED_SKILLS) > MAX_AVERAGED_CELLS;
  const models = isNarrow || isHeavy ? [model] : runModels(exam, widened, draws, AVERAGED_MODELS);
  return {
    graph:
      exam.skillCount <= MAX_LISTED_SKILLS
        ? posteriorGraph(models)
        : await augmentedGraph(exam, responseModel, models, options),
    responseModel,
    intervals,
    fit: figures(draws, mastery !== undefined),
    labelDoubts: mastery && labelDoubts(exam, mastery),
    requirementChances: requirements,
  };
}

/** Overwrites `mastery`, which can hold millions of students. */
function labelDoubts({ labels }: BinaryExam, mastery: Float32Array): Float32Array {
  for (let at = 0; at < labels.length; at++) {
    const doubt = labels[at] === MASTERED ? 1 - mastery[at] : mastery[at];
    mastery[at] = labels[at] === NOT_JUDGED ? 0 : clamp(doubt, 0, 1);
  }
  return mastery;
}

/** Posterior means. The rates of wrong labels count those that are unrelated to their student. */
function figures(draws: readonly Draw[], labelled: boolean): MethodFit["fit"] {
  const meanOf = (figure: (draw: Draw) => number): number => mean(draws.map(figure));
  const wrongLabels = (direction: "falseMastered" | "falseNotMastered"): number =>
    meanOf(({ rater }) => rater.wrongProfile / 2 + (1 - rater.wrongProfile) * rater[direction]);
  return {
    skillCorrelation: meanOf(({ population }) => population.ability.correlation),
    ...(labelled && {
      falseMasteredRate: wrongLabels("falseMastered"),
      falseNotMasteredRate: wrongLabels("falseNotMastered"),
    }),
  };
}
