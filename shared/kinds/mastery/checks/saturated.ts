import type { Random } from "../../../numerics/random.ts";
import { clamp, sum } from "../../../numerics/statistics.ts";
import { type BinaryExam, sampleStudents } from "../data/exam.ts";
import { runEm } from "../methods/classical/em.ts";
import { withExpectation } from "../methods/classical/expectation.ts";
import { indexParameters, modelOf } from "../methods/classical/parameters.ts";
import { likelihoodOf } from "../methods/classical/search.ts";
import { masteredCount } from "../model/profiles.ts";
import type { ResponseModel } from "../model/response-model.ts";
import { countsByPattern, listedTally, type Tally } from "./tally.ts";

/** A model of the answers, and the expected counts under it. */
export interface TalliedModel {
  readonly model: ResponseModel;
  readonly tally: Tally;
}

/** A model is G-DINA's maximum already if an EM step would gain about this little log-likelihood. */
const TOLERANCE = 1;
const MAX_CYCLES = 6;
/** The refit uses about this many students × profiles, but no fewer students than this. */
const MAX_CELLS = 2 ** 20;
const MIN_STUDENTS = 2000;
/** How far a typical item's chance rises from none of its skills to all. */
const TYPICAL_RISE = 0.5;

/**
 * A wrong rule, or chances from a few labels, would pass for faults of the Q-matrix once there are many
 * students. So where profiles are listed, the model takes a few EM steps as a saturated G-DINA.
 */
export async function saturatedFit(
  tallied: TalliedModel,
  exam: BinaryExam,
  random: Random,
): Promise<TalliedModel> {
  const { model } = tallied;
  if (model.population.form !== "listed" || stepGain(tallied) < TOLERANCE) return tallied;
  const index = indexParameters(model);
  const sample = sampleStudents(random, exam, Math.max(MIN_STUDENTS, MAX_CELLS / index.profileCount));
  const start = Float64Array.from([...model.chances.flat(), ...spreadShares(tallied.tally)]);
  const { parameters } = await withExpectation(index, (expect) => {
    const likelihood = likelihoodOf({ index, rule: "gdina", monotone: false }, sample, expect);
    return runEm(likelihood, start, { maxCycles: MAX_CYCLES, tolerance: TOLERANCE });
  });
  const freed = modelOf(index, parameters);
  const shares = Array.from(parameters.subarray(index.cellCount));
  return { model: freed, tally: await listedTally(freed, shares, sample) };
}

function stepGain({ model, tally }: TalliedModel): number {
  const gains = model.itemSkills.flatMap((skills, item) => {
    const { right, answered } = countsByPattern(tally, item, skills);
    return model.chances[item].map((chance, pattern) => {
      const variance = answered[pattern] * chance * (1 - chance);
      return (right[pattern] - answered[pattern] * chance) ** 2 / (2 * (1 + variance));
    });
  });
  return sum(gains);
}

/** With one more student in every profile. */
function spreadShares({ students, studentCount }: Tally): number[] {
  return Array.from(students, (count) => (count + 1) / (studentCount + students.length));
}

/**
 * A small class's fit has chances of 0 and 1 and empty profiles, by which every student's skills would
 * seem known. This adds `priorAnswers` answers to each pattern, from a typical item of the same difficulty.
 */
export function temperedModel({ model, tally }: TalliedModel, priorAnswers: number): ResponseModel {
  const chances = model.itemSkills.map((skills, item) => {
    const { right, answered } = countsByPattern(tally, item, skills);
    const credits = answered.map((_, pattern) => masteredCount(pattern) / skills.length);
    const overall = (sum(right) + 1) / (sum(answered) + 2);
    return Array.from(credits, (credit, pattern) => {
      const typical = clamp(overall + TYPICAL_RISE * (credit - 0.5), 0.1, 0.9);
      return (right[pattern] + priorAnswers * typical) / (answered[pattern] + priorAnswers);
    });
  });
  if (model.population.form !== "listed") return { ...model, chances };
  return { ...model, chances, population: { form: "listed", shares: spreadShares(tally) } };
}
