import { exportOnnx } from "../../../network/export.ts";
import { constant, indices, type Value } from "../../../network/graph.ts";
import {
  add,
  argMax,
  clip,
  concat,
  gather,
  log,
  matMul,
  negate,
  reduceMax,
  relu,
  softmax,
  subtract,
  transpose,
} from "../../../network/operators.ts";
import { range } from "../../../numerics/statistics.ts";
import { blockItems } from "./item-blocks.ts";
import { answersInput } from "./network-outputs.ts";
import { type ProfileSpace, profileSpace } from "./profiles.ts";
import type { ResponseModel } from "./response-model.ts";

/** Up to this size, one matrix product scores every profile. */
const MAX_DENSE_CELLS = 2 ** 21;

interface Posterior {
  /** [students, profiles]. */
  readonly posterior: Value;
  /** [students]. */
  readonly logLikelihood: Value;
}

/**
 * Bayes' rule over the listed profiles as an ONNX file, with the outputs of `MethodFit.graph`:
 *
 *   posterior = softmax(right · log P + wrong · log(1 − P) + log share).
 */
export function posteriorGraph(model: ResponseModel): Uint8Array {
  return exportOnnx(bayesRule(answersInput(model.itemSkills.length), model).outputs);
}

/** The same within a larger graph. */
export function bayesRule(
  answers: Value,
  model: ResponseModel,
): { outputs: Record<"mastery" | "profile" | "confidence" | "logLikelihood", Value>; posterior: Value } {
  const space = profileSpace(model);
  const { posterior, logLikelihood } = listedPosterior(
    concat([relu(answers), relu(negate(answers))]),
    model,
    space,
  );
  const profiles = constant(Float32Array.from(space.bits), [space.size, model.skillCount]);
  const outputs = {
    mastery: clip(matMul(posterior, profiles), 0, 1),
    profile: gather(profiles, argMax(posterior)),
    confidence: clip(reduceMax(posterior, -1), 0, 1),
    logLikelihood,
  };
  return { outputs, posterior };
}

/** From [students, each item's right answers, then each item's wrong ones]. */
export function listedPosterior(marks: Value, model: ResponseModel, space: ProfileSpace): Posterior {
  const { population, itemSkills } = model;
  if (population.form !== "listed")
    throw new Error("Bayes' rule needs a population whose profiles are listed");
  const logLikelihoods =
    model.prerequisites || 2 * itemSkills.length * space.size <= MAX_DENSE_CELLS
      ? matMul(marks, transpose(logChances(model, space, range(itemSkills.length), range(space.size))))
      : blockByBlock(marks, model, space);
  return normalise(
    add(
      logLikelihoods,
      constant(population.shares.map((share) => Math.log(Math.max(share, Number.MIN_VALUE)))),
    ),
  );
}

/** The likelihood is any profile's joint probability over its posterior, and the largest is most exact. */
export function normalise(logJoint: Value): Posterior {
  const posterior = softmax(logJoint);
  return { posterior, logLikelihood: subtract(reduceMax(logJoint, -1), log(reduceMax(posterior, -1))) };
}

/**
 * Scores each block of items over its own patterns, and spreads that to the profiles. Students are the last
 * axis meanwhile, so spreading copies whole rows. It relies on every combination of skills being listed.
 */
function blockByBlock(marks: Value, model: ResponseModel, space: ProfileSpace): Value {
  const { skillCount, itemSkills } = model;
  const byStudent = transpose(marks);
  const required = itemSkills.map((skills) => skills.reduce((bits, skill) => bits | (1 << skill), 0));
  const scores = blockItems(required, skillCount).map(({ skills, items }) => {
    const within = range(space.size).filter((profile) => (profile & ~skills) === 0);
    const patterns = space.patternsOf(range(skillCount).filter((skill) => (skills >> skill) & 1));
    const own = gather(byStudent, indices([...items, ...items.map((item) => itemSkills.length + item)]));
    return gather(matMul(logChances(model, space, items, within), own), indices([...patterns]));
  });
  // onnxruntime computes a node's last input first, so in this order only one spread score is held at a time.
  return transpose(scores.reduceRight((earlier, score) => add(score, earlier)));
}

/** Profiles × (log P of each item, then log(1 − P) of each). */
function logChances(
  { itemSkills, chances }: ResponseModel,
  space: ProfileSpace,
  items: number[],
  profiles: number[],
): Value {
  const table = new Float32Array(profiles.length * 2 * items.length);
  items.forEach((item, column) => {
    const patterns = space.patternsOf(itemSkills[item]);
    const right = chances[item].map(Math.log);
    const wrong = chances[item].map((chance) => Math.log1p(-chance));
    for (let row = 0; row < profiles.length; row++) {
      table[2 * row * items.length + column] = right[patterns[profiles[row]]];
      table[(2 * row + 1) * items.length + column] = wrong[patterns[profiles[row]]];
    }
  });
  return constant(table, [profiles.length, 2 * items.length]);
}
