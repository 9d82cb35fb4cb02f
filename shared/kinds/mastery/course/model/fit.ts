import { sigmoid } from "../../../../numerics/probability.ts";
import type { Random } from "../../../../numerics/random.ts";
import { clamp, range, round, sum } from "../../../../numerics/statistics.ts";
import { EASINESS } from "../../methods/bayes/binary/priors.ts";
import { FIRST_RATER } from "../../methods/bayes/binary/rater.ts";
import { PredictiveOrdinates } from "../../methods/bayes/model-weight.ts";
import { type Course, cellAt, type Evidence, evidenceOf } from "../course.ts";
import { firstLogGap, Items } from "./items.ts";
import { type CourseDraw, CREDITS, DEGREES, itemChance, YES_OR_NO } from "./ladder.ts";
import { Paths } from "./paths.ts";
import { Rates } from "./rates.ts";

export interface Ladder {
  readonly rungs: number;
  readonly weight: number;
  readonly draws: readonly CourseDraw[];
}

/** The class under one draw. */
export interface ClassDraw {
  /** Skills × quizzes: the shares of the class that have mastered it, that just did, and that just lost it. */
  readonly mastered: Float64Array;
  readonly gained: Float64Array;
  readonly lost: Float64Array;
  readonly quizEasiness?: readonly number[];
}

export interface CourseFit {
  readonly ladders: readonly Ladder[];
  /** From both ladders, in proportion to their weights. */
  readonly classDraws: readonly ClassDraw[];
}

/** Cells × sweeps, from the course's size alone, so that a fit never depends on the clock. */
const WORK = 5e6;
const [MIN_SWEEPS, MAX_SWEEPS] = [160, 500];
const [KEPT_DRAWS, CLASS_DRAWS] = [40, 120];
/** As in the default method: a difference in predictive score is worth this share of a log Bayes factor. */
const TEMPERING = 0.3;
const MIN_WEIGHT = 0.02;

/** Fits both ladders by Metropolis within Gibbs, and weighs them by how well each predicts an answer from the others. */
export function fitCourse(random: Random, course: Course, levels: readonly number[]): CourseFit {
  const evidence = evidenceOf(course);
  const chains = [YES_OR_NO, DEGREES].map((rungs) => runChain(random, course, evidence, rungs, levels));
  const found = sigmoid(TEMPERING * (chains[1].logScore - chains[0].logScore));
  const ofDegrees = found < MIN_WEIGHT ? 0 : found > 1 - MIN_WEIGHT ? 1 : round(found, 3);
  const weights = [1 - ofDegrees, ofDegrees];
  return {
    ladders: chains
      .map(({ rungs, draws }, at) => ({ rungs, weight: weights[at], draws }))
      .filter(({ weight }) => weight > 0),
    classDraws: chains.flatMap(({ classDraws }, at) =>
      classDraws.filter((_, draw) =>
        isChosen(draw, classDraws.length, Math.round(weights[at] * CLASS_DRAWS)),
      ),
    ),
  };
}

/** Whether a position is one of `count` that are evenly spaced among `length`. */
const isChosen = (position: number, length: number, count: number): boolean =>
  Math.floor(((position + 1) * count) / length) > Math.floor((position * count) / length);

interface Chain extends Omit<Ladder, "weight"> {
  readonly classDraws: ClassDraw[];
  readonly logScore: number;
}

/** The first quarter of the sweeps is discarded. */
function runChain(
  random: Random,
  course: Course,
  evidence: Evidence,
  rungs: number,
  levels: readonly number[],
): Chain {
  const draw = firstDraw(course, rungs);
  const paths = new Paths(course, evidence, rungs, levels);
  const [rates, items] = [new Rates(random, paths, draw), new Items(random, paths, draw)];
  const ordinates = course.sittings.map(({ exam }) => new PredictiveOrdinates(exam));
  const sweeps = Math.round(
    clamp(WORK / (course.labels.length + evidence.byCell.length / 2), MIN_SWEEPS, MAX_SWEEPS),
  );
  const burnIn = Math.floor(sweeps / 4);
  const [draws, classDraws]: [CourseDraw[], ClassDraw[]] = [[], []];
  for (let sweep = -burnIn; sweep < sweeps - burnIn; sweep++) {
    paths.use(draw);
    for (let student = 0; student < course.studentCount; student++) paths.drawStudent(random, student);
    if (sweep >= 0 && isChosen(sweep, sweeps - burnIn, KEPT_DRAWS)) draws.push(rounded(draw));
    if (sweep >= 0 && isChosen(sweep, sweeps - burnIn, CLASS_DRAWS))
      classDraws.push({ ...classShares(paths), quizEasiness: items.quizEasiness.slice() });
    if (sweep >= 0) addOrdinates(ordinates, paths, draw);
    items.sweep();
    rates.sweep();
  }
  return { rungs, draws, classDraws, logScore: sum(ordinates.map((each) => each.logScore())) };
}

function firstDraw({ skillCount, spans, itemSkills }: Course, rungs: number): CourseDraw {
  return {
    ...{
      startSlope: 1.2,
      spacing: 1.3,
      learnSlope: 0.6,
      forget: -3.5,
      forgetSlope: 0.3,
      creep: 0,
      conjunction: 0.8,
      rater: FIRST_RATER,
    },
    start: range(skillCount).map(() => 0),
    learn: range(skillCount * spans.length).map(() => -1.5),
    easiness: itemSkills.map(() => EASINESS.centre),
    logGap: itemSkills.map(() => firstLogGap(rungs)),
  };
}

/** A copy that is short in a card. */
function rounded(draw: CourseDraw): CourseDraw {
  const copy = JSON.stringify(draw, (_, value) =>
    typeof value === "number" ? Number(value.toPrecision(4)) : value,
  );
  return JSON.parse(copy);
}

function addOrdinates(ordinates: readonly PredictiveOrdinates[], paths: Paths, draw: CourseDraw): void {
  const { course } = paths;
  const [guesses, tops] = [0, 1].map((credit) =>
    course.itemSkills.map((_, item) => itemChance(draw, item, credit)),
  );
  course.sittings.forEach(({ students }, quiz) => {
    ordinates[quiz].add((row, column) => {
      const item = course.quizItems[quiz][column];
      const credit = CREDITS[paths.creditAt(item, cellAt(course, students[row], 0, quiz))];
      return guesses[item] + (tops[item] - guesses[item]) * credit;
    });
  });
}

function classShares({ course, standing, mastered: byRung }: Paths): Omit<ClassDraw, "quizEasiness"> {
  const { skillCount, studentCount, firstQuiz, spans } = course;
  const [mastered, gained, lost] = [0, 1, 2].map(() => new Float64Array(skillCount * spans.length));
  for (let student = 0; student < studentCount; student++) {
    for (let skill = 0; skill < skillCount; skill++) {
      for (let quiz = firstQuiz[skill], before = -1; quiz < spans.length; quiz++) {
        const now = byRung[skill][quiz][standing[cellAt(course, student, skill, quiz)]];
        const at = skill * spans.length + quiz;
        mastered[at] += now / studentCount;
        if (before >= 0) (now > before ? gained : lost)[at] += Math.abs(now - before) / studentCount;
        before = now;
      }
    }
  }
  return { mastered, gained, lost };
}
