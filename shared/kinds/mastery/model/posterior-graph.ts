import { exportOnnx } from "../../../network/export.ts";
import { constant, indices, type Value } from "../../../network/graph.ts";
import { scan } from "../../../network/loops.ts";
import {
  add,
  argMax,
  clip,
  concat,
  gather,
  log,
  matMul,
  multiply,
  negate,
  reduceLogSumExp,
  reduceMax,
  reduceSum,
  relu,
  reshape,
  softmax,
  subtract,
  transpose,
} from "../../../network/operators.ts";
import { range } from "../../../numerics/statistics.ts";
import { blockItems } from "./item-blocks.ts";
import { answersInput } from "./network-outputs.ts";
import { type ProfileSpace, profileSpace } from "./profiles.ts";
import type { ResponseModel } from "./response-model.ts";

/** Up to these sizes, one matrix product scores every profile under every draw. */
const MAX_DENSE_CELLS = 2 ** 21;
const MAX_DENSE_COLUMNS = 2 ** 13;

interface Posteriors {
  /** [students, profiles], summed over draws. */
  readonly total: Value;
  /** [students, draws]. */
  readonly logLikelihoods: Value;
}

/**
 * Bayes' rule over the listed profiles as an ONNX file, with the outputs of `MethodFit.graph`. Under one draw,
 *
 *   posterior = softmax(right · log P + wrong · log(1 − P) + log share).
 *
 * The draws' posteriors count equally, so an answer that raises a skill under every draw raises it overall.
 * `logLikelihood` is the log of the mean likelihood. Draws may differ in the skills that an item requires.
 */
export function posteriorGraph(draws: readonly ResponseModel[]): Uint8Array {
  return exportOnnx(bayesRule(answersInput(draws[0].itemSkills.length), draws).outputs);
}

/** The same within a larger graph. `posterior` is [students, profiles]. */
export function bayesRule(
  answers: Value,
  draws: readonly ResponseModel[],
): { outputs: Record<"mastery" | "profile" | "confidence" | "logLikelihood", Value>; posterior: Value } {
  const { skillCount } = draws[0];
  const marks = concat([relu(answers), relu(negate(answers))]);
  const space = profileSpace(draws[0]);
  const { total, logLikelihoods } = posteriorsOf(marks, draws, space);
  const profiles = constant(Float32Array.from(space.bits), [space.size, skillCount]);
  const meanOverDraws = (summed: Value): Value => clip(multiply(summed, 1 / draws.length), 0, 1);
  const outputs = {
    mastery: meanOverDraws(matMul(total, profiles)),
    profile: gather(profiles, argMax(total)),
    confidence: meanOverDraws(reduceMax(total, 1)),
    logLikelihood:
      draws.length === 1
        ? reshape(logLikelihoods, ["students"])
        : subtract(reduceLogSumExp(logLikelihoods, 1), Math.log(draws.length)),
  };
  return { outputs, posterior: meanOverDraws(total) };
}

function posteriorsOf(marks: Value, draws: readonly ResponseModel[], space: ProfileSpace): Posteriors {
  const columns = draws.length * space.size;
  const isSmall = columns <= MAX_DENSE_COLUMNS && Number(marks.shape[1]) * columns <= MAX_DENSE_CELLS;
  return isSmall ? allAtOnce(marks, draws, space) : drawByDraw(marks, draws, space);
}

/** From [students, each item's right answers, then each item's wrong ones]. */
export function listedPosterior(
  marks: Value,
  model: ResponseModel,
  space: ProfileSpace,
): { posterior: Value; logLikelihood: Value } {
  const { total, logLikelihoods } = posteriorsOf(marks, [model], space);
  return { posterior: total, logLikelihood: reshape(logLikelihoods, ["students"]) };
}

/** The likelihood is any profile's joint probability over its posterior, and the largest is most exact. */
export function normalise(logJoint: Value): { posterior: Value; logLikelihood: Value } {
  const posterior = softmax(logJoint);
  return { posterior, logLikelihood: subtract(reduceMax(logJoint, -1), log(reduceMax(posterior, -1))) };
}

function allAtOnce(marks: Value, draws: readonly ResponseModel[], space: ProfileSpace): Posteriors {
  const items = range(draws[0].itemSkills.length);
  const profiles = range(space.size);
  const table = constant(logChances(draws, space, items, profiles), [
    draws.length * profiles.length,
    2 * items.length,
  ]);
  const logJoint = add(matMul(marks, transpose(table)), constant(draws.flatMap(logShares)));
  const { posterior, logLikelihood } = normalise(
    reshape(logJoint, ["students", draws.length, profiles.length]),
  );
  const total =
    draws.length === 1 ? reshape(posterior, ["students", profiles.length]) : reduceSum(posterior, 1);
  return { total, logLikelihoods: logLikelihood };
}

/**
 * Holds one draw's values at a time, and scores each block of items over its own patterns before
 * spreading that to the profiles. Students are the last axis meanwhile, so spreading copies whole rows.
 */
function drawByDraw(marks: Value, draws: readonly ResponseModel[], space: ProfileSpace): Posteriors {
  const profileCount = space.size;
  const blocks = blockTables(draws, space);
  const byStudent = transpose(marks);
  const width = Number(marks.shape[1]);
  const zeros = matMul(
    reduceSum(marks, 1, true),
    constant(new Float32Array(profileCount), [1, profileCount]),
  );
  const { states, outputs } = scan({
    states: [zeros],
    sequences: [
      constant(draws.flatMap(logShares), [draws.length, profileCount]),
      ...blocks.map(({ table }) => table),
    ],
    pass([total], [prior, ...tables]) {
      const scores = blocks.map(({ items, patterns }, at) => {
        const own = gather(byStudent, indices([...items, ...items.map((item) => width / 2 + item)]));
        return gather(matMul(tables[at], own), patterns);
      });
      // onnxruntime computes a node's last input first, so in this order only one spread score is held at a time.
      const summed = scores.reduceRight((earlier, score) => add(score, earlier));
      const { posterior, logLikelihood } = normalise(add(transpose(summed), prior));
      return { states: [add(total, posterior)], outputs: [logLikelihood] };
    },
  });
  return { total: states[0], logLikelihoods: transpose(outputs[0]) };
}

/** Per block: its items, its [draws, patterns, marks] table, and each profile's pattern. */
function blockTables(
  draws: readonly ResponseModel[],
  space: ProfileSpace,
): { items: number[]; table: Value; patterns: Value }[] {
  const { skillCount, itemSkills } = draws[0];
  const profiles = range(space.size);
  const tableOf = (items: number[], rows: number[]): Value =>
    constant(logChances(draws, space, items, rows), [draws.length, rows.length, 2 * items.length]);
  if (draws[0].prerequisites) {
    // Blocks rely on every combination of skills being listed.
    const items = range(itemSkills.length);
    return [{ items, table: tableOf(items, profiles), patterns: indices(profiles) }];
  }
  const required = itemSkills.map((_, item) =>
    draws.flatMap((draw) => draw.itemSkills[item]).reduce((bits, skill) => bits | (1 << skill), 0),
  );
  return blockItems(required, skillCount, draws.length).map(({ skills, items }) => {
    const within = profiles.filter((profile) => (profile & ~skills) === 0);
    const listed = range(skillCount).filter((skill) => (skills >> skill) & 1);
    return { items, table: tableOf(items, within), patterns: indices([...space.patternsOf(listed)]) };
  });
}

/** Draws × profiles × (log P of each item, then log(1 − P) of each). */
function logChances(
  draws: readonly ResponseModel[],
  space: ProfileSpace,
  items: number[],
  profiles: number[],
): Float32Array {
  const table = new Float32Array(draws.length * profiles.length * 2 * items.length);
  draws.forEach(({ itemSkills, chances }, draw) => {
    items.forEach((item, column) => {
      const patterns = space.patternsOf(itemSkills[item]);
      const right = chances[item].map(Math.log);
      const wrong = chances[item].map((chance) => Math.log1p(-chance));
      for (let row = 0; row < profiles.length; row++) {
        const pattern = patterns[profiles[row]];
        const cell = (draw * profiles.length + row) * 2 * items.length + column;
        table[cell] = right[pattern];
        table[cell + items.length] = wrong[pattern];
      }
    });
  });
  return table;
}

function logShares({ population }: ResponseModel): number[] {
  if (population.form !== "listed")
    throw new Error("Bayes' rule needs a population whose profiles are listed");
  return population.shares.map((share) => Math.log(Math.max(share, Number.MIN_VALUE)));
}
