import { RIGHT, UNANSWERED } from "../../../contracts/responses.ts";
import { exportOnnx } from "../../../network/export.ts";
import { constant } from "../../../network/graph.ts";
import {
  abs,
  add,
  argMax,
  clip,
  gather,
  matMul,
  multiply,
  reduceMax,
  softmax,
} from "../../../network/operators.ts";
import { logit } from "../../../numerics/probability.ts";
import { clamp, range } from "../../../numerics/statistics.ts";
import { type BinaryExam, sampleStudents } from "../data/exam.ts";
import { qMatrixOf } from "../data/qmatrix.ts";
import { answersInput } from "../model/network-outputs.ts";
import { type ProfileSpace, profileSpace } from "../model/profiles.ts";
import type { ResponseModel } from "../model/response-model.ts";
import type { FitOptions, MethodFit } from "./method.ts";

/** Per item, a value for each pattern of its skills. */
type ByPattern = readonly (readonly number[])[];

interface Classification {
  /** Each student's nearest profile. */
  readonly nearest: Int32Array;
  /** To that profile, per answer. */
  readonly meanDistance: number;
}

/** The stopping rule of cdmTools: the share of students who changed profile. */
const MIN_CHANGE = 0.001;
const MAX_ROUNDS = 100;
/** Students × items × profiles in one round, beyond which a sample sets the weights. */
const MAX_WORK = 2e8;
const MIN_SAMPLE = 300;
const ERROR_RANGE = [0.02, 0.45] as const;

/**
 * General nonparametric classification (Chiu, Sun & Bian 2018, as the R package cdmTools describes it). A student gets
 * the profile α that minimises Σ_j (x_j − η_j(α))² over the answered items. The ideal response η is 1 with all of an
 * item's skills and 0 with none. In between it is the share of right answers among the students now given that
 * pattern. The two steps alternate, from the conjunctive η. Labels play no part.
 */
export function fitGnpc(whole: BinaryExam, { random }: FitOptions): MethodFit {
  const space = profileSpace(whole);
  const affordable = MAX_WORK / (whole.itemSkills.length * space.size);
  const exam = sampleStudents(random, whole, Math.max(MIN_SAMPLE, affordable));
  let ideal: ByPattern = exam.itemSkills.map(({ length }) =>
    range(2 ** length).map((pattern) => Number(pattern === 2 ** length - 1)),
  );
  let classes = classify(exam, space, ideal);
  let [rounds, change] = [0, 1];
  for (; rounds < MAX_ROUNDS && change >= MIN_CHANGE; rounds++) {
    const before = classes.nearest;
    ideal = idealResponses(tally(exam, space, before));
    classes = classify(exam, space, ideal);
    change = classes.nearest.filter((profile, student) => profile !== before[student]).length / before.length;
  }
  const errorRate = clamp(classes.meanDistance, ...ERROR_RANGE);
  return {
    graph: nearestProfileGraph(exam, space, ideal, errorRate),
    responseModel: observedModel(exam, space, classes, ideal, errorRate),
    fit: { iterations: rounds, converged: change < MIN_CHANGE, meanDistance: classes.meanDistance },
  };
}

function classify(exam: BinaryExam, space: ProfileSpace, ideal: ByPattern): Classification {
  const patterns = exam.itemSkills.map(space.patternsOf);
  const distances = new Float64Array(space.size);
  let [total, answered] = [0, 0];
  const nearest = new Int32Array(exam.studentCount).map((_, student) => {
    distances.fill(0);
    patterns.forEach((patternOf, item) => {
      const answer = exam.answers[student * patterns.length + item];
      if (answer === UNANSWERED) return;
      answered++;
      const [x, own] = [Number(answer === RIGHT), ideal[item]];
      for (let profile = 0; profile < space.size; profile++)
        distances[profile] += (x - own[patternOf[profile]]) ** 2;
    });
    const least = Math.min(...distances);
    total += least;
    return distances.indexOf(least);
  });
  return { nearest, meanDistance: total / answered };
}

type Tally = { readonly right: number[]; readonly answered: number[] }[];

function tally(exam: BinaryExam, space: ProfileSpace, nearest: Int32Array): Tally {
  return exam.itemSkills.map((skills, item) => {
    const [right, answered] = [0, 1].map(() => range(2 ** skills.length).fill(0));
    const patternOf = space.patternsOf(skills);
    nearest.forEach((profile, student) => {
      const answer = exam.answers[student * exam.itemSkills.length + item];
      if (answer !== UNANSWERED) answered[patternOf[profile]]++;
      if (answer === RIGHT) right[patternOf[profile]]++;
    });
    return { right, answered };
  });
}

/** A pattern that nobody has keeps the conjunctive 0. */
function idealResponses(counts: Tally): ByPattern {
  return counts.map(({ right, answered }) =>
    right.map((count, pattern) =>
      pattern === right.length - 1 ? 1 : pattern === 0 ? 0 : count / Math.max(1, answered[pattern]),
    ),
  );
}

/**
 * With answers a of ±1, the distance is (|a| + a) / 2 − a · η − |a| · (η − η²), and only the terms in η tell profiles
 * apart. The method gives no probabilities. Ours are softmax(−distance · log((1 − e) / e)), which is Bayes' rule if
 * every answer departs from an ideal of 0 or 1 at the rate e.
 */
function nearestProfileGraph(
  exam: BinaryExam,
  space: ProfileSpace,
  ideal: ByPattern,
  errorRate: number,
): Uint8Array {
  const answers = answersInput(ideal.length);
  const etas = Float32Array.from(
    exam.itemSkills.flatMap((skills, item) => Array.from(space.patternsOf(skills), (at) => ideal[item][at])),
  );
  const shape = [ideal.length, space.size];
  const closeness = add(
    matMul(answers, constant(etas, shape)),
    matMul(
      abs(answers),
      constant(
        etas.map((eta) => eta - eta ** 2),
        shape,
      ),
    ),
  );
  const shares = softmax(multiply(closeness, -logit(errorRate)));
  const profiles = constant(Float32Array.from(space.bits), [space.size, exam.skillCount]);
  return exportOnnx({
    mastery: clip(matMul(shares, profiles), 0, 1),
    profile: gather(profiles, argMax(closeness)),
    confidence: clip(reduceMax(shares, 1), 0, 1),
  });
}

/** For the checks and adaptive tests: the shares seen in each class, with one more student who answers ideally. */
function observedModel(
  exam: BinaryExam,
  space: ProfileSpace,
  { nearest }: Classification,
  ideal: ByPattern,
  errorRate: number,
): ResponseModel {
  const chances = tally(exam, space, nearest).map(({ right, answered }, item) =>
    right.map(
      (count, at) => (count + errorRate + (1 - 2 * errorRate) * ideal[item][at]) / (answered[at] + 1),
    ),
  );
  const shares = range(space.size).fill(1 / (nearest.length + space.size));
  for (const profile of nearest) shares[profile] += 1 / (nearest.length + space.size);
  return { ...qMatrixOf(exam), chances, population: { form: "listed", shares } };
}
