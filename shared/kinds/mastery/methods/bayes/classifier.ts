import { constant, type Value } from "../../../../network/graph.ts";
import {
  add,
  argMax,
  clip,
  concat,
  gather,
  log,
  matMul,
  multiply,
  reduceLogSumExp,
  reduceMax,
  reshape,
  softmax,
  subtract,
} from "../../../../network/operators.ts";
import { range, sum } from "../../../../numerics/statistics.ts";
import type { QMatrix } from "../../data/qmatrix.ts";
import { masteryOutputs } from "../../model/network-outputs.ts";
import { MAX_LISTED_SKILLS, profileSpace } from "../../model/profiles.ts";

/** What one model makes of the students in a graph. */
export interface Opinion {
  /** [students, skills]: the probability of mastery, and the expected share of the points. */
  readonly mastery: Value;
  readonly expected: Value;
  /** [students, items]. */
  readonly chances: Value;
  /** The model's own parts, where it gives a likelihood. */
  readonly parts?: readonly Part[];
}

interface Part {
  readonly weight: number;
  /** [students]. */
  readonly logLikelihood: Value;
  /** From a model that lists profiles: for this share of its belief, they are the profiles of mastery. */
  readonly profiles?: { readonly share: number; readonly posterior: Value };
}

/** A model, given each skill's mastery level. */
export interface Voice {
  readonly weight: number;
  opinion(levels: readonly number[]): Opinion;
}

const TINY = 1e-7;

const weightedSum = (terms: readonly (readonly [number, Value])[]): Value =>
  terms
    .map(([weight, value]) => (weight === 1 ? value : multiply(value, weight)))
    .reduce((total, term) => add(total, term));

/**
 * The outputs of a mastery graph, averaged over models. The weights are the same for every student, so an
 * answer that raises a skill under each model raises it overall.
 */
export function averagedOutputs(
  qMatrix: QMatrix,
  voices: readonly Voice[],
  levels: readonly number[],
): Record<string, Value> {
  const opinions = voices.map(({ weight, opinion }) => ({ weight, ...opinion(levels) }));
  const average = (name: "mastery" | "expected" | "chances"): Value =>
    clip(weightedSum(opinions.map((each) => [each.weight, each[name]])), 0, 1);
  const [mastery, scores] = [
    average("mastery"),
    { expected: average("expected"), chances: average("chances") },
  ];
  if (qMatrix.skillCount > MAX_LISTED_SKILLS) {
    const logits = subtract(log(add(mastery, TINY)), log(subtract(1 + TINY, mastery)));
    return { ...masteryOutputs(logits, qMatrix.prerequisites), ...scores };
  }
  const parts = opinions.flatMap(({ weight, parts: own = [] }) =>
    own.map((part) => ({ ...part, weight: weight * part.weight })),
  );
  const listed = parts.flatMap(({ weight, profiles }) =>
    profiles?.share ? [[weight * profiles.share, profiles.posterior] as const] : [],
  );
  return { ...wholeProfiles(qMatrix, mastery, listed), ...scores, logLikelihood: mixedLikelihood(parts) };
}

function mixedLikelihood(parts: readonly Part[]): Value {
  if (parts.length === 1) return parts[0].logLikelihood;
  const logs = concat(parts.map(({ logLikelihood }) => reshape(logLikelihood, ["students", 1])));
  return reduceLogSumExp(add(logs, constant(parts.map(({ weight }) => Math.log(weight)))), 1);
}

/** The belief that listed posteriors leave over is spread across the profiles as if skills were independent. */
function wholeProfiles(
  qMatrix: QMatrix,
  mastery: Value,
  listed: readonly (readonly [number, Value])[],
): Record<string, Value> {
  const { size, bits, skillCount } = profileSpace(qMatrix);
  const profiles = constant(Float32Array.from(bits), [size, skillCount]);
  const rest = 1 - sum(listed.map(([share]) => share));
  const known = listed.length > 0 ? weightedSum(listed) : undefined;
  let joint = known;
  if (!joint || rest > 1e-3) {
    const left = clip(
      multiply(known ? subtract(mastery, matMul(known, profiles)) : mastery, 1 / rest),
      TINY,
      1 - TINY,
    );
    const bySkill = constant(
      range(skillCount * size).map((at) => bits[(at % size) * skillCount + Math.floor(at / size)]),
      [skillCount, size],
    );
    joint = weightedSum([
      [rest, softmax(matMul(subtract(log(left), log(subtract(1, left))), bySkill))],
      ...(known ? [[1, known] as const] : []),
    ]);
  }
  return {
    // Only the profiles know which of them the prerequisites allow.
    mastery: qMatrix.prerequisites ? clip(matMul(joint, profiles), 0, 1) : mastery,
    profile: gather(profiles, argMax(joint)),
    confidence: clip(reduceMax(joint, -1), 0, 1),
  };
}
