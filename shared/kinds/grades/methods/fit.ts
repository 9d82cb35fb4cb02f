import type { Model } from "../../../contracts/model.ts";
import { exportOnnx } from "../../../network/export.ts";
import { constant, type Value, type Weights } from "../../../network/graph.ts";
import { add, divide, matMul, multiply, sigmoid, softmax, subtract } from "../../../network/operators.ts";
import { trainNetwork } from "../../../network/train.ts";
import type { Random } from "../../../numerics/random.ts";
import type { GradesCard } from "../card.ts";
import { adapcLogits, adapcTraining, type NetworkSettings } from "./adapc.ts";
import type { CumulativeModel, Mixture, Sample } from "./cumulative.ts";
import { isOrdered, standardisedInputs } from "./norms.ts";
import { fitOrdinal } from "./ordinal.ts";
import { fitRidge } from "./ridge.ts";
import { fitRobust } from "./robust.ts";
import { bestSample, type GradedMarks } from "./sample.ts";

const REGRESSIONS = {
  ordinal: (sample: Sample): Mixture => [{ ...fitOrdinal(sample), share: 1 }],
  ridge: (sample: Sample): Mixture => [{ ...fitRidge(sample), share: 1 }],
  robust: fitRobust,
};

type Member = keyof typeof REGRESSIONS | "adapc";

/** Each method averages the probabilities of its members. The first is the default. */
const MEMBERS = {
  average: ["ordinal", "ridge", "robust", "adapc"],
  regressions: ["ordinal", "ridge", "robust"],
  ordinal: ["ordinal"],
  ridge: ["ridge"],
  robust: ["robust"],
  adapc: ["adapc"],
} as const;

export type GradesMethod = keyof typeof MEMBERS;

export const METHODS: Readonly<Record<string, readonly Member[]>> = MEMBERS;

export async function fitMembers(
  listed: readonly Member[],
  students: readonly GradedMarks[],
  { scale, layout }: Pick<GradesCard, "scale" | "layout">,
  settings: NetworkSettings,
  random: Random,
): Promise<Model<GradesCard>> {
  const { norms, sample } = bestSample(students, scale.grades.length);
  // ADAPC assumes that the order of marks does not matter. Where it does, ADAPC only makes the average worse.
  const members =
    isOrdered(sample.features) && listed.length > 1 ? listed.filter((member) => member !== "adapc") : listed;
  const features = standardisedInputs(sample.features, norms.length);
  const weights: Weights = members.includes("adapc")
    ? await trainNetwork(adapcTraining(sample, settings, random))
    : {};
  const votes = members.map((member) =>
    member === "adapc"
      ? softmax(adapcLogits(features, sample, settings.network))
      : mixtureGraph(features, REGRESSIONS[member](sample)),
  );
  const average = divide(
    votes.reduce((a, b) => add(a, b)),
    votes.length,
  );
  // Laplace's rule of succession: one imagined student of any grade, so that four students cannot give certainty.
  const probabilities = divide(
    add(multiply(average, students.length), 1 / scale.grades.length),
    students.length + 1,
  );
  return { graphs: { model: exportOnnx({ probabilities }, weights) }, card: { scale, layout, norms } };
}

/** The method `regressions`, without a graph. */
export function fitRegressions(sample: Sample): Mixture {
  const fits = Object.values(REGRESSIONS);
  return fits.flatMap((fit) => fit(sample).map((part) => ({ ...part, share: part.share / fits.length })));
}

function mixtureGraph(features: Value, mixture: Mixture): Value {
  return mixture
    .map((part) => multiply(cumulativeGraph(features, part), part.share))
    .reduce((a, b) => add(a, b));
}

/** Far enough out that σ is exactly 0 or 1. */
const BEYOND = 1e30;

function cumulativeGraph(features: Value, { weights, thresholds }: CumulativeModel): Value {
  const score = matMul(features, constant(weights, [weights.length, 1]));
  const upTo = (limits: readonly number[]): Value => sigmoid(subtract(constant(limits), score));
  return subtract(upTo([...thresholds, BEYOND]), upTo([-BEYOND, ...thresholds]));
}
