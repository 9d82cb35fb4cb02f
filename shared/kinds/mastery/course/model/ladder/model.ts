import { sigmoid } from "../../../../../numerics/probability.ts";
import { clamp, mean, range, sum } from "../../../../../numerics/statistics.ts";
import type { RaterState } from "../../../model/rater.ts";
import { endChance } from "../../../model/response-model.ts";
import type { Syllabus } from "../../course.ts";

/**
 * One draw of the model in which skills are yes or no: a hidden Markov model per student and skill, as in Bayesian
 * knowledge tracing. The student stands on one of L = 2 rungs, with the command x = rung / (L − 1). The model and its
 * priors are our own. With c the student's ability, and Δ the time between quizzes:
 *
 *   P(first rung ≥ l)   = sigmoid(start_k + startSlope · c − spacing · (l − L / 2)),
 *   P(one rung down)    = sigmoid(forget + log Δ − forgetSlope · c), repeated until it fails; or else
 *   P(one rung up)      = sigmoid(learn_kt + log Δ + learnSlope · c), repeated likewise,
 *   P(right on item j)  = guess_j + (top_j − guess_j) · credit(x of its skills), as in the default method.
 *
 * A stored card may also hold a ladder of six rungs, which is read but never fitted. Only that has a use for
 * `spacing`, and for `creep`, the logits by which its items grow easier in a term.
 */
export interface LadderDraw {
  readonly start: number[];
  startSlope: number;
  spacing: number;
  /** Skills × quizzes. */
  readonly learn: number[];
  learnSlope: number;
  forget: number;
  forgetSlope: number;
  creep: number;
  /** How an item's skills combine: 1 needs all of them, 0 gives each its share, and −1 needs any one. */
  conjunction: number;
  readonly easiness: number[];
  readonly logGap: number[];
  rater: RaterState;
}

export const YES_OR_NO = 2;

/** A standard normal ability on a grid. */
export const ABILITIES = [-2.25, -1.5, -0.75, 0, 0.75, 1.5, 2.25];
export const ABILITY_LOG_PRIOR = ABILITIES.map((ability) => -(ability ** 2) / 2);

/** A context is an ability, and whether a prerequisite is lacking: the ability's index, plus this if one is. */
export const LACKING = ABILITIES.length;
export const CONTEXTS = 2 * LACKING;

/** Without a prerequisite, the upper half of the ladder is this many logits harder to reach and to hold. */
const BARRIER = 4;

export const isUpper = (rung: number, rungs: number): boolean => 2 * rung >= rungs;

/** The context of a step to or from a rung: a lacking prerequisite plays no part in the lower half. */
export const contextAt = (context: number, rung: number, rungs: number): number =>
  isUpper(rung, rungs) ? context : context % LACKING;

const shift = (context: number, slope: number): number =>
  slope * ABILITIES[context % LACKING] - (context >= LACKING ? BARRIER : 0);

export function upChance(draw: LadderDraw, rate: number, span: number, context: number): number {
  return sigmoid(draw.learn[rate] + Math.log(span) + shift(context, draw.learnSlope));
}

export function downChance(draw: LadderDraw, span: number, context: number): number {
  return sigmoid(draw.forget + Math.log(span) - shift(context, draw.forgetSlope));
}

export function startChance(
  draw: LadderDraw,
  rungs: number,
  skill: number,
  context: number,
  rung: number,
): number {
  const atLeast = (l: number): number =>
    l === 0 || l === rungs
      ? Number(l === 0)
      : sigmoid(
          draw.start[skill] +
            shift(contextAt(context, l, rungs), draw.startSlope) -
            draw.spacing * (l - rungs / 2),
        );
  return Math.max(1e-12, atLeast(rung) - atLeast(rung + 1));
}

/** Writes P(to | from), rungs × rungs, from each context's chance of one step. */
export function fillMoves(
  moves: Float64Array,
  first: number,
  rungs: number,
  context: number,
  ups: readonly number[],
  downs: readonly number[],
): void {
  for (let from = 0, row = first; from < rungs; from++, row += rungs) {
    let falling = from === 0 ? 0 : downs[contextAt(context, from, rungs)];
    let climbing = 1 - falling;
    for (let to = from - 1; to >= 0; to--) {
      const further = to === 0 ? 0 : downs[contextAt(context, to, rungs)];
      moves[row + to] = falling * (1 - further);
      falling *= further;
    }
    for (let to = from; to < rungs; to++) {
      const further = to === rungs - 1 ? 0 : ups[contextAt(context, to + 1, rungs)];
      moves[row + to] = climbing * (1 - further);
      climbing *= further;
    }
  }
}

/** Credits are rounded to thirtieths, which holds halves, thirds and fifths exactly, so that chances can be tabled. */
export const CREDITS = range(31).map((step) => step / 30);

/** An item's credit, from the command of each of the course's skills. */
export function creditFor(conjunction: number, skills: readonly number[], commands: Float64Array): number {
  let all = 1;
  let average = 0;
  let none = 1;
  for (let i = 0; i < skills.length; i++) {
    all *= commands[skills[i]];
    average += commands[skills[i]] / skills.length;
    none *= 1 - commands[skills[i]];
  }
  return average + Math.abs(conjunction) * ((conjunction > 0 ? all : 1 - none) - average);
}

/** How long skills have been worked on, as shares of the term. */
export interface Ages {
  /** Skills × quizzes: since the skill's first quiz, and no further than the last that tested it. */
  readonly ofSkills: readonly (readonly number[])[];
  /** Per item: the mean of its skills' ages when it was first set. */
  readonly ofItems: readonly number[];
}

export function agesOf({ spans, quizItems, itemSkills, firstQuiz }: Syllabus): Ages {
  const times = spans.map((_, quiz) => sum(spans.slice(1, quiz + 1)) / Math.max(1, sum(spans.slice(1))));
  const ofSkills = firstQuiz.map((first, skill) => {
    const last = quizItems.findLastIndex((items) => items.some((item) => itemSkills[item].includes(skill)));
    return times.map((_, quiz) =>
      quiz > first && last > first ? times[Math.min(quiz, last)] - times[first] : 0,
    );
  });
  const ofItems: number[] = [];
  for (const [quiz, items] of quizItems.entries())
    for (const item of items) ofItems[item] ??= mean(itemSkills[item].map((skill) => ofSkills[skill][quiz]));
  return { ofSkills, ofItems };
}

/** `later` is the share of the term by which the item's skills are older than when it was set. */
export function itemChance(
  { easiness, logGap, creep }: LadderDraw,
  item: number,
  credit: number,
  later = 0,
): number {
  const guess = endChance(easiness[item] + creep * later, logGap[item], -1);
  return guess + (endChance(easiness[item] + creep * later, logGap[item], 1) - guess) * credit;
}

/** Per rung, the expected share of the points on a skill's items, each read along that skill alone. */
export function expectedByRung(
  draw: LadderDraw,
  rungs: number,
  items: readonly number[],
  later: (item: number) => number,
): number[] {
  const [lacking, having] = [0, 1].map((credit) =>
    mean(items.map((item) => itemChance(draw, item, credit, later(item)))),
  );
  return range(rungs).map((rung) => lacking + ((having - lacking) * rung) / (rungs - 1));
}

/** Even a yes-or-no skill's expected score is known no better than this. */
const SCORE_BAND = 0.1;

/** Per rung, the share of its students who can be expected to earn the level. They lie evenly about its own score. */
export function masteredByRung(expected: readonly number[], level: number): number[] {
  const band = expected.length === YES_OR_NO ? SCORE_BAND : Math.max(SCORE_BAND, expected[1] - expected[0]);
  return expected.map((score) => clamp(0.5 + (score - level) / band, 0, 1));
}
