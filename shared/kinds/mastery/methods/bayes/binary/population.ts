import logGamma from "@stdlib/math-base-special-gammaln";
import { type Random, randomIndex } from "../../../../../numerics/random.ts";
import { range } from "../../../../../numerics/statistics.ts";
import type { Prerequisites, QMatrix } from "../../../data/qmatrix.ts";
import { MAX_LISTED_SKILLS, masteredCount } from "../../../model/profiles.ts";
import { accepts } from "../sampling.ts";
import {
  type CommonAbility,
  commonAbility,
  drawCommonAbility,
  type ProfileTotals,
} from "./common-ability.ts";
import { CONCENTRATION_WEIGHTS, CONCENTRATIONS, CORRELATIONS } from "./priors.ts";
import { profileIndices } from "./tally.ts";

/**
 * Listed shares are Dirichlet(c · base), where the base comes from a common ability. A large c holds them to
 * that shape, and a small one lets the class show its own, such as a chain of prerequisites. The shares are
 * integrated out: a student has profile α in proportion to c · base(α) + the others who have it.
 */
export interface PopulationState {
  readonly ability: CommonAbility;
  /** An index into the prior's values of c. */
  readonly concentrationIndex: number;
  /** Per listed profile, c · base + its students. Absent where profiles are too many to list. */
  readonly weights?: Float64Array;
  readonly prerequisites?: Prerequisites;
}

/** Keeps the rarest profile possible, and its logarithm finite. */
const MIN_BASE = 1e-9;

export function firstPopulation({ skillCount, prerequisites }: QMatrix): PopulationState {
  const ability = commonAbility(
    range(skillCount).map(() => 0),
    CORRELATIONS.indexOf(0.5),
  );
  return { ability, concentrationIndex: CONCENTRATIONS.length - 1, prerequisites };
}

/** For a profile in which bit k is skill k. */
export function isAllowed(prerequisites: Prerequisites | undefined, profile: number): boolean {
  const has = (skill: number): boolean => ((profile >> skill) & 1) === 1;
  return prerequisites?.every((required, skill) => !has(skill) || required.every(has)) ?? true;
}

function baseShares({ ability: { intercepts, byScore }, prerequisites }: PopulationState): Float64Array {
  const base = new Float64Array(2 ** intercepts.length).fill(1);
  intercepts.forEach((intercept, skill) => {
    const odds = Math.exp(intercept);
    for (let profile = 0; profile < 1 << skill; profile++)
      base[profile | (1 << skill)] = base[profile] * odds;
  });
  const scale = byScore.map(Math.exp);
  for (let profile = 0; profile < base.length; profile++) {
    base[profile] = base[profile] * scale[masteredCount(profile)] + MIN_BASE;
  }
  if (!prerequisites) return base;
  // Each number of skills keeps its share, which goes to the profiles that are allowed.
  const allowed = base.map((share, profile) => (isAllowed(prerequisites, profile) ? share : 0));
  const [all, kept] = [base, allowed].map((shares) => {
    const totals = byScore.map(() => 0);
    for (const [profile, share] of shares.entries()) totals[masteredCount(profile)] += share;
    return totals;
  });
  return allowed.map(
    (share, profile) => (share * all[masteredCount(profile)]) / kept[masteredCount(profile)],
  );
}

/** Brings the weights into line with these students' profiles. */
export function withProfileCounts(state: PopulationState, profiles: Uint8Array): PopulationState {
  const skillCount = state.ability.thresholds.length;
  if (skillCount > MAX_LISTED_SKILLS) return state;
  const weights = baseShares(state);
  for (let profile = 0; profile < weights.length; profile++)
    weights[profile] *= CONCENTRATIONS[state.concentrationIndex];
  for (const profile of profileIndices(profiles, skillCount)) weights[profile]++;
  return { ...state, weights };
}

export function drawPopulation(
  random: Random,
  state: PopulationState,
  profiles: Uint8Array,
  settled: boolean,
): PopulationState {
  const skillCount = state.ability.thresholds.length;
  if (skillCount > MAX_LISTED_SKILLS) {
    return {
      ...state,
      ability: drawCommonAbility(random, state.ability, studentTotals(profiles, skillCount), settled),
    };
  }
  const counts = new Int32Array(2 ** skillCount);
  for (const profile of profileIndices(profiles, skillCount)) counts[profile]++;
  const base = baseShares(state);
  const proposed = randomIndex(random, CONCENTRATIONS.length);
  const density = (concentrationIndex: number): number =>
    concentrationDensity(concentrationIndex, base, counts);
  const gain = density(proposed) - density(state.concentrationIndex);
  const concentrationIndex = accepts(random, gain) ? proposed : state.concentrationIndex;
  const totals = freshTotals(random, CONCENTRATIONS[concentrationIndex], base, counts);
  return withProfileCounts(
    { ...state, ability: drawCommonAbility(random, state.ability, totals, settled), concentrationIndex },
    profiles,
  );
}

/** The log prior of c, plus the Dirichlet-multinomial log likelihood of the counts. */
function concentrationDensity(concentrationIndex: number, base: Float64Array, counts: Int32Array): number {
  const concentration = CONCENTRATIONS[concentrationIndex];
  let total = Math.log(CONCENTRATION_WEIGHTS[concentrationIndex]);
  let students = 0;
  for (let profile = 0; profile < counts.length; profile++) {
    if (counts[profile] === 0) continue;
    const weight = concentration * base[profile];
    total += counts[profile] === 1 ? Math.log(weight) : logGamma(weight + counts[profile]) - logGamma(weight);
    students += counts[profile];
  }
  return total + logGamma(concentration) - logGamma(concentration + students);
}

function emptyTotals(skillCount: number): ProfileTotals {
  return { masters: new Array(skillCount).fill(0), scores: new Array(skillCount + 1).fill(0) };
}

/**
 * The students whose profile came fresh from the base and not from a classmate: the tables of the Chinese
 * restaurant (Teh, Jordan, Beal & Blei 2006). They alone bear on the common ability.
 */
function freshTotals(
  random: Random,
  concentration: number,
  base: Float64Array,
  counts: Int32Array,
): ProfileTotals {
  const totals = emptyTotals(Math.log2(counts.length));
  for (let profile = 0; profile < counts.length; profile++) {
    if (counts[profile] === 0) continue;
    const weight = concentration * base[profile];
    let fresh = 1;
    for (let seated = 1; seated < counts[profile]; seated++)
      if (random() * (weight + seated) < weight) fresh++;
    totals.scores[masteredCount(profile)] += fresh;
    for (let skill = 0; skill < totals.masters.length; skill++)
      totals.masters[skill] += fresh * ((profile >> skill) & 1);
  }
  return totals;
}

function studentTotals(profiles: Uint8Array, skillCount: number): ProfileTotals {
  const totals = emptyTotals(skillCount);
  for (let first = 0; first < profiles.length; first += skillCount) {
    let score = 0;
    for (let skill = 0; skill < skillCount; skill++) {
      totals.masters[skill] += profiles[first + skill];
      score += profiles[first + skill];
    }
    totals.scores[score]++;
  }
  return totals;
}
