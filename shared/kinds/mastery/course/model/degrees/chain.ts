import { randomNormal } from "d3-random";
import { logit, sigmoid } from "../../../../../numerics/probability.ts";
import type { Random } from "../../../../../numerics/random.ts";
import { range } from "../../../../../numerics/statistics.ts";
import { FIRST_RATER } from "../../../methods/bayes/binary/rater.ts";
import { accepts, logNormal, step } from "../../../methods/bayes/sampling.ts";
import type { Course, Evidence } from "../../course.ts";
import { type Chain, drawRater, judgementsOf } from "../chain.ts";
import { drawGeneral, drawInteractions, drawOwn, recentre } from "./gibbs.ts";
import { Growth } from "./growth.ts";
import { Items, LOGIT_GUESS } from "./items.ts";
import { Locations } from "./locations.ts";
import { type DegreeDraw, LABEL_SLOPE, type WalkSpreads } from "./model.ts";
import { observeInteractions, observeOwn } from "./observations.ts";
import { type Paths, Students } from "./students.ts";

/** Normal priors on the logs of the walks' spreads, as a centre and a standard deviation. A day's form is general. */
const SPREADS = {
  general: { start: [0.1, 0.5], drift: [-0.5, 0.7], form: [-1.4, 0.7] },
  own: { start: [-0.3, 0.6], drift: [-0.6, 0.7] },
  interaction: { start: [-0.9, 0.7] },
} as const;

export function degreeChain(
  random: Random,
  course: Course,
  evidence: Evidence,
  masteryLevels: readonly number[],
): Chain<DegreeDraw> {
  const draw = firstDraw(course, evidence);
  const students = new Students(course, evidence, masteryLevels);
  const locations = new Locations(course, draw);
  const growth = new Growth(random, course, draw, locations);
  const items = new Items(random, students, locations, draw);
  const [drawOwnSpreads, drawGeneralSpreads, drawInteractionSpread] = (
    ["own", "general", "interaction"] as const
  ).map((name) => spreadSampler(random, students[name], draw[name], SPREADS[name]));
  const [normal, everyone, judgements] = [
    randomNormal.source(random)(),
    range(course.studentCount),
    judgementsOf(course),
  ];
  growth.sweep();
  students.use(draw);
  return {
    draw,
    quizEasiness: growth.quizEasiness,
    sweep(isBurnIn: boolean): void {
      for (const student of everyone) observeInteractions(students, normal, student);
      drawInteractionSpread(isBurnIn);
      for (const student of everyone) drawInteractions(students, normal, student);
      for (const student of everyone) observeOwn(students, normal, student);
      drawOwnSpreads(isBurnIn);
      for (const student of everyone) drawOwn(students, normal, student);
      drawGeneralSpreads(isBurnIn);
      for (const student of everyone) drawGeneral(students, normal, student);
      draw.rater = drawRater(random, draw.rater, judgements, ({ student, skill, quiz }) =>
        sigmoid(LABEL_SLOPE * students.marginAt(student, skill, quiz, students.onTheDay)),
      );
      recentre(students, (quiz, steps) => locations.lift(normal, quiz, steps));
      items.sweep();
      growth.sweep();
      students.use(draw);
    },
    responseFit: (response) => items.responseFit(response),
    masteredAt: (student, skill, quiz) =>
      Number(students.marginAt(student, skill, quiz, students.general.values) > 0),
  };
}

/** Items start where the class's share of their points puts them. */
function firstDraw(
  { quizItems, itemSkills, skillCount }: Course,
  { administrations, right, wrong }: Evidence,
): DegreeDraw {
  const [earned, lost] = [0, 1].map(() => quizItems.flat().map(() => 1));
  administrations.forEach((administration, at) => {
    earned[administration] += right[at];
    lost[administration] += wrong[at];
  });
  const { general, own } = SPREADS;
  return {
    general: {
      start: Math.exp(general.start[0]),
      drift: Math.exp(general.drift[0]),
      form: Math.exp(general.form[0]),
    },
    own: { start: Math.exp(own.start[0]), drift: Math.exp(own.drift[0]), form: 0 },
    interaction: { start: Math.exp(SPREADS.interaction.start[0]), drift: 0, form: 0 },
    guess: sigmoid(LOGIT_GUESS[0]),
    slopes: itemSkills.map(() => 1),
    // Guesses and the students' spread flatten an item's curve, and lift it.
    locations: earned.map((own, at) => 1.6 * logit(own / (own + lost[at])) - 0.4),
    levels: range(skillCount * quizItems.length).map(() => 0),
    rater: FIRST_RATER,
  };
}

/** Metropolis steps on a walk's spreads, with the paths summed out. The steps find their size during the burn-in. */
function spreadSampler(
  random: Random,
  { walk, firsts, precisions, pulls }: Paths,
  spreads: WalkSpreads,
  priors: Partial<Record<keyof WalkSpreads, readonly [number, number]>>,
): (isBurnIn: boolean) => void {
  const moves = Object.entries(priors).map(([name, prior]) => ({
    name: name as keyof WalkSpreads,
    prior,
    size: 2 / Math.sqrt(firsts.length + 16),
  }));
  const logDensity = (): number => {
    walk.use(spreads);
    let total = 0;
    for (const { name, prior } of moves) total += logNormal(Math.log(spreads[name]), ...prior);
    for (const first of firsts) total += walk.filter(precisions, pulls, first);
    return total;
  };
  return (isBurnIn) => {
    let current = logDensity();
    for (const move of moves) {
      const held = spreads[move.name];
      spreads[move.name] *= Math.exp(step(random, move.size));
      const proposed = logDensity();
      const isAccepted = accepts(random, proposed - current);
      if (isAccepted) current = proposed;
      else spreads[move.name] = held;
      if (isBurnIn) move.size *= isAccepted ? 1.12 : 0.92;
    }
    walk.use(spreads);
  };
}
