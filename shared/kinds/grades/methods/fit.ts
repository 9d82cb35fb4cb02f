import type { Model } from "../../../contracts/model.ts";
import { exportOnnx } from "../../../network/export.ts";
import { constant, type Value, type Weights } from "../../../network/graph.ts";
import { add, divide, matMul, multiply, sigmoid, softmax, subtract } from "../../../network/operators.ts";
import { trainNetwork } from "../../../network/train.ts";
import type { Random } from "../../../numerics/random.ts";
import type { GradesCard } from "../card.ts";
import { adapcLogits, adapcTraining, type NetworkSettings } from "./adapc.ts";
import type { CumulativeModel } from "./cumulative.ts";
import { standardisedInputs } from "./norms.ts";
import { fitOrdinal } from "./ordinal.ts";
import { fitRidge } from "./ridge.ts";
import { bestSample, type GradedMarks } from "./sample.ts";

type Member = "ordinal" | "ridge" | "adapc";

/** Each method averages the probabilities of its members. The first is the default. */
export const METHODS: Readonly<Record<string, readonly Member[]>> = {
  average: ["ordinal", "ridge", "adapc"],
  regressions: ["ordinal", "ridge"],
  ordinal: ["ordinal"],
  ridge: ["ridge"],
  adapc: ["adapc"],
};

export async function fitMembers(
  members: readonly Member[],
  students: readonly GradedMarks[],
  { scale, layout }: Omit<GradesCard, "norms">,
  settings: NetworkSettings,
  random: Random,
): Promise<Model<GradesCard>> {
  const { norms, sample } = bestSample(students, scale.grades.length);
  const features = standardisedInputs(sample.features, norms.length);
  const weights: Weights = members.includes("adapc")
    ? await trainNetwork(adapcTraining(sample, settings, random))
    : {};
  const votes = members.map((member) =>
    member === "adapc"
      ? softmax(adapcLogits(features, sample, settings.network))
      : cumulativeGraph(features, member === "ordinal" ? fitOrdinal(sample) : fitRidge(sample)),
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

/** Far enough out that σ is exactly 0 or 1. */
const BEYOND = 1e30;

function cumulativeGraph(features: Value, { weights, thresholds }: CumulativeModel): Value {
  const score = matMul(features, constant(weights, [weights.length, 1]));
  const upTo = (limits: readonly number[]): Value => sigmoid(subtract(constant(limits), score));
  return subtract(upTo([...thresholds, BEYOND]), upTo([-BEYOND, ...thresholds]));
}
