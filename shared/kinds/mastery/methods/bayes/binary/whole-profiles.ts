import type { Responses } from "../../../../../contracts/responses.ts";
import { weightedIndex } from "../../../../../numerics/random.ts";
import { sum } from "../../../../../numerics/statistics.ts";
import { labelledStudents } from "../../../data/exam.ts";
import { countsByCode, type WeightedExam } from "../../../model/evidence.ts";
import { labelWeight, type RaterState } from "../../../model/rater.ts";
import { cellChances, cellOfPattern, type Item } from "./item.ts";
import type { ProfileSampler } from "./profile-sampler.ts";
import { profileIndices } from "./tally.ts";

/**
 * An item's log likelihood as a sum of effects, one for each non-empty set of its skills, which a profile
 * earns by holding the whole set. A student's answers then cost 2^K_j each, and not 2^K.
 */
interface Effects {
  /** Per item, where its effects begin, and at last where they end. */
  readonly starts: Int32Array;
  /** Per effect, its set of skills as a profile. */
  readonly sets: Int32Array;
  /** Per effect, its size after a wrong answer and after a right one. */
  readonly sizes: Float64Array;
}

/** A profile this far below the best in log posterior is not worth an exponential, unless labels are yet to count. */
const NEGLIGIBLE = -11;

/** Draws each student's whole profile from its posterior over all 2^K. */
export function wholeProfileSampler(exam: WeightedExam): ProfileSampler {
  const { skillCount, studentCount } = exam;
  const posterior = new Float64Array(2 ** skillCount);
  const scratch = new Float64Array(2 ** skillCount);
  const counts = countsByCode(exam);
  const isLabelled = new Uint8Array(studentCount);
  for (const student of labelledStudents(exam)) isLabelled[student] = 1;
  return (random, { items, population, rater }, profiles, masterySums) => {
    if (!population.weights) throw new Error("Whole profiles can be drawn only where they are listed");
    const weights = population.weights.slice();
    const logWeights = weights.map(Math.log);
    const seat = (profile: number, change: number): void => {
      weights[profile] += change;
      logWeights[profile] = Math.log(weights[profile]);
    };
    const effects = effectsOf(items, exam.trials);
    const indices = profileIndices(profiles, skillCount);
    for (let student = 0; student < studentCount; student++) {
      const first = student * skillCount;
      seat(indices[student], -1);
      weighAnswers(posterior, effects, exam.responses, counts, student);
      weighPrior(posterior, logWeights, isLabelled[student] ? Number.NEGATIVE_INFINITY : NEGLIGIBLE);
      if (isLabelled[student]) {
        weighLabels(posterior, scratch, rater, exam.labels, first);
        if (masterySums) addMastery(masterySums, first, posterior);
      }
      const drawn = weightedIndex(random, posterior);
      seat(drawn, 1);
      for (let skill = 0; skill < skillCount; skill++) profiles[first + skill] = (drawn >> skill) & 1;
    }
  };
}

function effectsOf(items: readonly Item[], trials: readonly number[]): Effects {
  const starts = new Int32Array(items.length + 1);
  items.forEach(({ skills }, item) => {
    starts[item + 1] = starts[item] + 2 ** skills.length - 1;
  });
  const sets = new Int32Array(starts[items.length]);
  const sizes = new Float64Array(2 * sets.length);
  items.forEach((item, index) => {
    const { skills } = item;
    const chances = cellChances(item);
    const [wrongBase, rightBase] = [1 - chances[0], chances[0]];
    const before = starts[index] - 1;
    for (let pattern = 1; pattern < 1 << skills.length; pattern++) {
      const chance = chances[cellOfPattern(skills, pattern)];
      if (chance === rightBase) continue;
      sizes[2 * (before + pattern)] = trials[index] * Math.log((1 - chance) / wrongBase);
      sizes[2 * (before + pattern) + 1] = trials[index] * Math.log(chance / rightBase);
    }
    // Möbius inversion: take from each set what its subsets already give.
    for (let i = 0; i < skills.length; i++) {
      for (let pattern = 1; pattern < 1 << skills.length; pattern++) {
        if (!((pattern >> i) & 1)) continue;
        sets[before + pattern] |= 1 << skills[i];
        if (pattern === 1 << i) continue;
        const at = 2 * (before + pattern);
        sizes[at] -= sizes[at - (2 << i)];
        sizes[at + 1] -= sizes[at + 1 - (2 << i)];
      }
    }
  });
  return { starts, sets, sizes };
}

/** Fills `posterior` with the log likelihood, up to a constant. */
function weighAnswers(
  posterior: Float64Array,
  { starts, sets, sizes }: Effects,
  responses: Responses,
  counts: ReturnType<typeof countsByCode>,
  student: number,
): void {
  const size = posterior.length;
  posterior.fill(0);
  const { codes, items } = responses;
  const [first, last] = [responses.starts[student], responses.starts[student + 1]];
  for (let given = first, place = responses.itemStarts[student]; given < last; given++, place++) {
    const right = counts.right[codes[given]];
    const wrong = counts.wrong[codes[given]];
    const item = items[place];
    for (let at = starts[item], end = starts[item + 1]; at < end; at++)
      posterior[sets[at]] += wrong * sizes[2 * at] + right * sizes[2 * at + 1];
  }
  for (let bit = 1; bit < size; bit <<= 1) {
    for (let profile = bit; profile < size; profile = (profile + 1) | bit)
      posterior[profile] += posterior[profile ^ bit];
  }
}

/** Turns the log likelihood into prior × likelihood. */
function weighPrior(posterior: Float64Array, logPrior: Float64Array, negligible: number): void {
  let best = Number.NEGATIVE_INFINITY;
  for (let profile = 0; profile < posterior.length; profile++) {
    posterior[profile] += logPrior[profile];
    if (posterior[profile] > best) best = posterior[profile];
  }
  for (let profile = 0; profile < posterior.length; profile++) {
    const log = posterior[profile] - best;
    posterior[profile] = log < negligible ? 0 : Math.exp(log);
  }
}

function weighLabels(
  posterior: Float64Array,
  related: Float64Array,
  rater: RaterState,
  labels: Int8Array,
  first: number,
): void {
  related[0] = 1 - rater.wrongProfile;
  for (let bit = 1, at = first; bit < posterior.length; bit <<= 1, at++) {
    const without = labelWeight(rater, labels[at], 0);
    const withSkill = labelWeight(rater, labels[at], 1);
    for (let profile = 0; profile < bit; profile++) {
      related[profile | bit] = related[profile] * withSkill;
      related[profile] *= without;
    }
  }
  for (let profile = 0; profile < posterior.length; profile++)
    posterior[profile] *= related[profile] + rater.wrongProfile;
}

function addMastery(sums: Float32Array, first: number, posterior: Float64Array): void {
  const total = sum(posterior);
  for (let skill = 0, bit = 1; bit < posterior.length; skill++, bit *= 2) {
    let weight = 0;
    for (let profile = bit; profile < posterior.length; profile = (profile + 1) | bit)
      weight += posterior[profile];
    sums[first + skill] += weight / total;
  }
}
