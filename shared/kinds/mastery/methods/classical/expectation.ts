import type { Session, Tensor } from "../../../../contracts/model.ts";
import { exportOnnx } from "../../../../network/export.ts";
import { input, operator } from "../../../../network/graph.ts";
import { matMul } from "../../../../network/operators.ts";
import { withSession } from "../../../../network/session.ts";
import { dot } from "../../../../numerics/statistics.ts";
import { normalise } from "../../model/posterior-graph.ts";
import type { AnswerBlock } from "./answer-blocks.ts";
import type { ParameterIndex } from "./parameters.ts";

/** What the students' posteriors add up to. */
export interface ExpectedCounts {
  readonly logLikelihood: number;
  /** Per cell, the expected number of right answers. */
  readonly right: Float64Array;
  /** Like a parameter vector: per cell the expected number of answers, then per profile of students. */
  readonly totals: Float64Array;
}

export type Expectation = (
  blocks: readonly AnswerBlock[],
  parameters: Float64Array,
) => Promise<ExpectedCounts>;

/**
 * Logs are rounded to this many steps per unit, so that single precision adds them exactly. Its own
 * rounding would err alike for every student, by more than the gains that decide when to stop.
 */
const GRID = 2 ** 16;

/**
 * Lends `work` the E step of EM. A student's log weight for each profile is linear in the marks, so a
 * block takes two matrix products, which onnxruntime does several times faster than a loop:
 * posterior = softmax(marks · terms), and counts = repeatedᵀ · posterior.
 */
export function withExpectation<Result>(
  index: ParameterIndex,
  work: (expect: Expectation) => Promise<Result>,
): Promise<Result> {
  return withSession(expectationGraph(), (session) => work(expectation(session, index)));
}

function expectationGraph(): Uint8Array {
  const marks = input("marks", ["rows", "columns"]);
  const { posterior, logLikelihood } = normalise(matMul(marks, input("terms", ["columns", "profiles"])));
  const repeated = input("repeated", ["rows", "columns"]);
  const counts = operator("Gemm", [repeated, posterior], ["columns", "profiles"], { transA: 1 });
  return exportOnnx({ counts, logLikelihood });
}

function expectation(session: Session, index: ParameterIndex): Expectation {
  const { cellCount, profileCount } = index;
  const size = cellCount + profileCount;
  // The log of each parameter, then of each cell's chance of a wrong answer.
  const logs = new Float64Array(size + cellCount);
  const roundedOff = new Float64Array(logs.length);
  const buffer = new Float32Array((1 + 2 * index.itemSkills.length) * profileCount);
  return async (blocks, parameters) => {
    for (let i = 0; i < logs.length; i++) {
      const exact = Math.log(i < size ? parameters[i] : 1 - parameters[i - size]);
      logs[i] = Math.round(exact * GRID) / GRID;
      roundedOff[i] = exact - logs[i];
    }
    const right = new Float64Array(cellCount);
    const totals = new Float64Array(size);
    let logLikelihood = 0;
    for (const block of blocks) {
      const { marks, repeats, repeated } = block;
      const outputs = await session.run({ marks, repeated, terms: fillTerms(index, block, logs, buffer) });
      addCounts(index, block, outputs.counts.data, right, totals);
      logLikelihood += dot(repeats, outputs.logLikelihood.data);
    }
    // The log-likelihood's slope in each log is its count, which restores what the grid took.
    for (let i = 0; i < size; i++) {
      logLikelihood +=
        i < cellCount
          ? right[i] * roundedOff[i] + (totals[i] - right[i]) * roundedOff[size + i]
          : totals[i] * roundedOff[i];
    }
    return { logLikelihood, right, totals };
  };
}

/** Columns × profiles: what each column of the block adds to a profile's log weight. */
function fillTerms(
  index: ParameterIndex,
  block: AnswerBlock,
  logs: Float64Array,
  terms: Float32Array,
): Tensor {
  const { profileCount, cellCount, firstCells, patterns } = index;
  terms.set(logs.subarray(cellCount, cellCount + profileCount));
  let at = profileCount;
  for (const item of block.complete) {
    const patternOf = patterns[item];
    const logRight = firstCells[item];
    const logWrong = logRight + cellCount + profileCount;
    for (let profile = 0; profile < profileCount; profile++) {
      const wrong = logs[logWrong + patternOf[profile]];
      terms[profile] += wrong;
      terms[at++] = logs[logRight + patternOf[profile]] - wrong;
    }
  }
  for (const item of block.partial) {
    const patternOf = patterns[item];
    for (let profile = 0; profile < profileCount; profile++, at++) {
      const cell = firstCells[item] + patternOf[profile];
      terms[at] = logs[cell];
      terms[at + profileCount] = logs[cell + cellCount + profileCount];
    }
    at += profileCount;
  }
  return { data: terms.subarray(0, at), shape: [at / profileCount, profileCount] };
}

function addCounts(
  { profileCount, cellCount, firstCells, patterns }: ParameterIndex,
  { complete, partial }: AnswerBlock,
  counts: Float32Array,
  right: Float64Array,
  totals: Float64Array,
): void {
  for (let profile = 0; profile < profileCount; profile++) totals[cellCount + profile] += counts[profile];
  let at = profileCount;
  for (const item of complete) {
    const patternOf = patterns[item];
    const first = firstCells[item];
    for (let profile = 0; profile < profileCount; profile++) {
      right[first + patternOf[profile]] += counts[at++];
      totals[first + patternOf[profile]] += counts[profile];
    }
  }
  for (const item of partial) {
    const patternOf = patterns[item];
    for (let profile = 0; profile < profileCount; profile++, at++) {
      const cell = firstCells[item] + patternOf[profile];
      right[cell] += counts[at];
      totals[cell] += counts[at] + counts[at + profileCount];
    }
    at += profileCount;
  }
}
