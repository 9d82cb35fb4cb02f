import { exportOnnx } from "../../../../network/export.ts";
import { constant, indices, type Value } from "../../../../network/graph.ts";
import {
  abs,
  add,
  concat,
  gather,
  matMul,
  multiply,
  relu,
  sign,
  subtract,
  transpose,
} from "../../../../network/operators.ts";
import { range } from "../../../../numerics/statistics.ts";
import { answersInput } from "../../model/network-outputs.ts";
import { bayesRule } from "../../model/posterior-graph.ts";
import { likelihoodTable, profileSpace } from "../../model/profiles.ts";
import { type ResponseModel, scoreEnds } from "../../model/response-model.ts";
import { cutsOf, type ItemSteps, meanWorth, rightOrWrongModel } from "./sequential.ts";

/**
 * Bayes' rule on the steps that each share of the points passed and failed. Its `logLikelihood` is that of
 * the answers as right or wrong, since methods that tell different scores apart could not be compared on theirs.
 */
export function sequentialGraph(steps: ResponseModel, stepsByItem: readonly ItemSteps[]): Uint8Array {
  const answers = answersInput(stepsByItem.length);
  const above = (shares: Value, cut: Value | number): Value => relu(sign(subtract(shares, cut)));
  // No points are −1, and a skip, which is −2, counts as not given.
  const given = add(above(answers, 0), relu(subtract(1, abs(add(answers, 1)))));
  const itemOfStep = stepsByItem.flatMap(({ levels }, item) => levels.slice(1).map(() => item));
  const cuts = constant(stepsByItem.flatMap(({ levels }) => cutsOf(levels)));
  const passed = above(gather(answers, indices(itemOfStep), 1), cuts);
  const before = itemOfStep.map((item, step) =>
    step === stepsByItem[item].first ? item : stepsByItem.length + step - 1,
  );
  const reached = gather(concat([given, passed]), indices(before), 1);
  const { outputs, posterior } = bayesRule(subtract(multiply(passed, 2), reached), steps);

  const binary = rightOrWrongModel(steps, stepsByItem);
  const { logLikelihood } = bayesRule(subtract(multiply(above(answers, 0.5), 2), given), binary).outputs;
  const shares = {
    ...binary,
    chances: stepsByItem.map((itemSteps) => meanWorth(steps, itemSteps, (share) => share)),
  };
  const space = profileSpace(steps);
  const table = constant(Float32Array.from(likelihoodTable(shares, space)), [stepsByItem.length, space.size]);
  const ends = range(steps.skillCount).map((skill) => scoreEnds(shares, skill));
  const rises = constant(ends.map(([lacking, having]) => having - lacking));
  return exportOnnx({
    ...outputs,
    logLikelihood,
    chances: matMul(posterior, transpose(table)),
    expected: add(constant(ends.map(([lacking]) => lacking)), multiply(outputs.mastery, rises)),
  });
}
