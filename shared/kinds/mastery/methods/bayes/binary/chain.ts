import type { Random } from "../../../../../numerics/random.ts";
import { labelledStudents } from "../../../data/exam.ts";
import type { WeightedExam } from "../../../model/evidence.ts";
import type { RaterState } from "../../../model/rater.ts";
import { answersPerItem } from "../evidence.ts";
import type { PredictiveOrdinates } from "../model-weight.ts";
import { creditGrid } from "./credit-grid.ts";
import { cellChances, cellsOf } from "./item.ts";
import { drawItems, firstItems, type ItemsState } from "./items.ts";
import { drawPopulation, firstPopulation, type PopulationState, withProfileCounts } from "./population.ts";
import { drawRater, FIRST_RATER } from "./rater.ts";
import type { Stage } from "./schedule.ts";
import { singleSkillSampler } from "./single-skills.ts";
import { tallier } from "./tally.ts";
import { wholeProfileSampler } from "./whole-profiles.ts";

/** One draw from the posterior of everything but the students' own profiles. */
export interface Draw extends ItemsState {
  readonly population: PopulationState;
  readonly rater: RaterState;
}

export interface Chain {
  /** Evenly spaced over the sweeps after the burn-in. */
  readonly draws: readonly Draw[];
  /** Students × skills of 0 and 1, after the last sweep. */
  readonly profiles: Uint8Array;
  /** Students × skills: the posterior probability of mastery, where a label is given. Absent without labels. */
  readonly mastery?: Float32Array;
}

const MAX_DRAWS = 240;
/** Bounds the memory of the draws on a bank of thousands of items. */
const MAX_ITEM_DRAWS = 200_000;
/** From a start that suits other students, one skill at a time needs this many passes to catch up. */
const WARMING_PASSES = 2;

export function firstDraw(exam: WeightedExam): Draw {
  return { ...firstItems(exam), population: firstPopulation(exam), rater: FIRST_RATER };
}

/**
 * Gibbs sampling: profiles given the model, then items, population and rater given the profiles. `profiles`
 * is the start and is overwritten. A chain that is not `settled` holds to the teacher's Q-matrix at first.
 */
export function runChain(
  random: Random,
  exam: WeightedExam,
  stage: Stage,
  start: Draw,
  profiles: Uint8Array,
  { settled, ordinates }: { readonly settled: boolean; readonly ordinates?: PredictiveOrdinates },
): Chain {
  const drawProfiles = stage.wholeProfiles ? wholeProfileSampler(exam) : singleSkillSampler(exam);
  const tally = tallier(exam);
  const labelled = labelledStudents(exam);
  const grid = creditGrid(answersPerItem(exam));
  const maxDraws = Math.min(MAX_DRAWS, MAX_ITEM_DRAWS / exam.itemSkills.length);
  const spacing = Math.ceil((stage.sweeps - stage.burnIn) / maxDraws);
  const mastery = labelled.length > 0 ? new Float32Array(profiles.length) : undefined;
  const draws: Draw[] = [];
  let draw = { ...start, population: withProfileCounts(start.population, profiles) };
  for (let pass = 0; pass < (stage.wholeProfiles ? 0 : WARMING_PASSES); pass++) {
    drawProfiles(random, draw, profiles);
    draw = { ...draw, population: withProfileCounts(draw.population, profiles) };
  }
  for (let sweep = 0; sweep < stage.sweeps; sweep++) {
    const kept = sweep >= stage.burnIn && (stage.sweeps - 1 - sweep) % spacing === 0;
    drawProfiles(random, draw, profiles, kept ? mastery : undefined);
    const moves = {
      grid,
      rounds: stage.rounds,
      settled: settled || sweep >= stage.burnIn / 3,
    };
    draw = {
      ...drawItems(random, exam, draw, tally(profiles), moves),
      population: drawPopulation(random, draw.population, profiles, moves.settled),
      rater: drawRater(random, draw.rater, exam, profiles, labelled),
    };
    if (kept) draws.push(draw);
    if (kept && ordinates) addOrdinates(ordinates, draw, profiles, exam.skillCount);
  }
  if (mastery) for (let at = 0; at < mastery.length; at++) mastery[at] /= draws.length;
  return { draws, profiles, mastery };
}

function addOrdinates(
  ordinates: PredictiveOrdinates,
  { items }: Draw,
  profiles: Uint8Array,
  skillCount: number,
): void {
  const chances = items.map(cellChances);
  ordinates.add((student, item) => {
    const { skills } = items[item];
    const { steps } = cellsOf(skills);
    let cell = 0;
    for (let i = 0; i < skills.length; i++) cell += profiles[student * skillCount + skills[i]] * steps[i];
    return chances[item][cell];
  });
}
