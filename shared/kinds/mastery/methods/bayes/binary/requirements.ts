import { logit } from "../../../../../numerics/probability.ts";
import { type Random, randomIndex } from "../../../../../numerics/random.ts";
import type { QMatrix } from "../../../data/qmatrix.ts";
import { MAX_SKILLS_PER_ITEM } from "../../../data/usable.ts";
import { drawRate } from "../sampling.ts";
import type { Item } from "./item.ts";
import { WRONG_ENTRY } from "./priors.ts";

/** One entry of the Q-matrix, flipped. */
export interface Revision {
  readonly skills: readonly number[];
  /** The change in the log prior. */
  readonly logOdds: number;
}

/** A teacher's Q-matrix is mostly right. Past this, the skills would no longer mean what they are called. */
const MAX_DOUBT = 0.1;
const MAX_ADDED = 2;
/** In log likelihood, for each answer past a classroom's. */
const MIN_GAIN = 0.02;
const CLASSROOM = 50;
/** By the number of skills listed for the item, from one on: a long list is the likeliest to have one too many. */
const SURPLUS_SCALES = [0.5, 2, 2, 4];

/**
 * How much likelier than the Q-matrix's overall doubt a listed skill is to be surplus, and an unlisted one to be
 * lacking. Most skills are not required, so a slip of the pen more often lists one than leaves one out. An item
 * is no likelier to lack a skill just because the exam has many.
 */
function scaleOf(isStated: boolean, stated: readonly number[], skillCount: number): number {
  if (!isStated) return 0.5 * Math.min(1, 6 / skillCount);
  return SURPLUS_SCALES[Math.min(stated.length, SURPLUS_SCALES.length) - 1];
}

/** The chance that an entry of the teacher's Q-matrix is wrong. */
export function drawDoubt(
  random: Random,
  { itemSkills, skillCount }: QMatrix,
  items: readonly Item[],
): number {
  let wrong = 0;
  let entries = 0;
  itemSkills.forEach((stated, item) => {
    const { skills } = items[item];
    entries +=
      stated.length * scaleOf(true, stated, skillCount) +
      (skillCount - stated.length) * scaleOf(false, stated, skillCount);
    if (skills === stated) return;
    const kept = skills.filter((skill) => stated.includes(skill)).length;
    wrong += skills.length + stated.length - 2 * kept;
  });
  return Math.min(MAX_DOUBT, drawRate(random, WRONG_ENTRY, wrong, Math.max(entries, wrong)));
}

/**
 * Proposes to flip one entry of an item's row. Among many students every item leans a little on every
 * skill, so leaving the teacher's entry also costs a least gain.
 */
export function proposeRevision(
  random: Random,
  {
    stated,
    skills,
    answerCount,
  }: { stated: readonly number[]; skills: readonly number[]; answerCount: number },
  skillCount: number,
  doubt: number,
): Revision | undefined {
  const skill = random() < 0.2 ? stated[randomIndex(random, stated.length)] : randomIndex(random, skillCount);
  const isStated = stated.includes(skill);
  const isRequired = skills.includes(skill);
  const revised = isRequired
    ? skills.filter((other) => other !== skill)
    : [...skills, skill].sort((a, b) => a - b);
  const added = revised.filter((other) => !stated.includes(other)).length;
  if (revised.length === 0 || added > Math.min(MAX_ADDED, MAX_SKILLS_PER_ITEM - stated.length))
    return undefined;
  const leaving =
    logit(doubt * scaleOf(isStated, stated, skillCount)) - MIN_GAIN * Math.max(0, answerCount - CLASSROOM);
  return { skills: revised, logOdds: isStated === isRequired ? leaving : -leaving };
}
