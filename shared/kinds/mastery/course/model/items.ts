import { randomNormal } from "d3-random";
import { MASTERED, NOT_JUDGED } from "../../../../contracts/responses.ts";
import { drawByLogWeight, type Random } from "../../../../numerics/random.ts";
import { dot, mean, range } from "../../../../numerics/statistics.ts";
import type { Item } from "../../methods/bayes/binary/item.ts";
import { drawItemFamily, drawQuality, type ItemFamily } from "../../methods/bayes/binary/item-quality.ts";
import { EASINESS, LOG_GAP, WRONG_LABEL } from "../../methods/bayes/binary/priors.ts";
import { accepts, drawRate, logNormal, step } from "../../methods/bayes/sampling.ts";
import { type CourseDraw, CREDITS, YES_OR_NO } from "./ladder.ts";
import type { Paths } from "./paths.ts";
import { drawEffect } from "./rates.ts";

/**
 * A quiz's new items may all be harder or easier than the course's, or a hard quiz would pass for forgetting. Most
 * quizzes are not, or steady growth would pass for ever easier quizzes. These are the two spreads, in logits.
 */
const QUIZ_EASINESS = [
  { share: 0.88, spread: 0.05 },
  { share: 0.12, spread: 1 },
];
/** The ends of a long ladder lie further apart than a typical master and non-master. */
const DEGREE_LOG_GAP = 0.4;
/** The half-normal prior of `creep`. */
const CREEP_SPREAD = 1;
/** Items usually need all of their skills. */
const CONJUNCTION = [0.8, 0.6] as const;

export const firstLogGap = (rungs: number): number =>
  LOG_GAP.centre + (rungs === YES_OR_NO ? 0 : DEGREE_LOG_GAP);

/** Draws the items and the teacher's rates of error, given the paths. The items are those of the default method. */
export class Items {
  /** Per quiz, what it adds to the easiness of the items that it sets first. */
  readonly quizEasiness: number[];
  private family: ItemFamily = {
    easiness: { centre: EASINESS.centre, spread: 0.5, hold: 1 },
    logGap: { centre: LOG_GAP.centre, spread: 0.25, hold: 1 },
  };
  private readonly quizOf: number[] = [];
  private readonly meanAge: number;
  private readonly creeps: boolean;
  private readonly newItems: number[][];
  /** The responses to items of several skills, and the cells that have labels. */
  private readonly shared: Int32Array;
  private readonly judged: number[];

  constructor(
    private readonly random: Random,
    private readonly paths: Paths,
    private readonly draw: CourseDraw,
  ) {
    const { quizItems, itemSkills, labels } = paths.course;
    const { items } = paths.evidence;
    this.quizEasiness = quizItems.map(() => 0);
    for (const [quiz, own] of quizItems.entries()) for (const item of own) this.quizOf[item] ??= quiz;
    this.newItems = quizItems.map((own, quiz) => own.filter((item) => this.quizOf[item] === quiz));
    this.meanAge = mean(paths.ages.ofItems);
    // Two quizzes show no trend, and items that are set again show growth for what it is.
    const renewing = this.newItems.filter((own, quiz) => 2 * own.length > quizItems[quiz].length);
    this.creeps = paths.rungs !== YES_OR_NO && renewing.length >= Math.max(3, quizItems.length / 2);
    this.shared = items.map((_, at) => at).filter((at) => itemSkills[items[at]].length > 1);
    this.judged = range(labels.length).filter((cell) => labels[cell] !== NOT_JUDGED);
  }

  sweep(): void {
    // This reads the tables of the draw in use, so it comes before the items change.
    if (this.shared.length > 0) this.drawConjunction();
    if (this.judged.length > 0) this.drawRater();
    const { random, draw, quizEasiness } = this;
    this.family = drawItemFamily(
      random,
      this.quizOf.map((_, item) => this.drawItem(item)),
      this.family,
    );
    const { centre, spread } = this.family.easiness;
    this.newItems.forEach((items, quiz) => {
      if (items.length === 0) return;
      const offsets = items.map((item) => draw.easiness[item] - centre - this.creptBy(item));
      const logWeights = QUIZ_EASINESS.map(
        (kind) =>
          Math.log(kind.share) +
          logNormal(mean(offsets), 0, Math.hypot(kind.spread, spread / Math.sqrt(items.length))),
      );
      quizEasiness[quiz] = drawEffect(
        random,
        [0, QUIZ_EASINESS[drawByLogWeight(random, logWeights)].spread],
        offsets,
        spread,
      );
    });
    if (this.creeps) this.drawCreep();
  }

  private creptBy(item: number): number {
    return this.draw.creep * (this.paths.ages.ofItems[item] - this.meanAge);
  }

  /** A regression of the items' easiness on their age. A class is not taken to creep downwards. */
  private drawCreep(): void {
    const { centre, spread } = this.family.easiness;
    const ages = this.paths.ages.ofItems.map((age) => age - this.meanAge);
    const offsets = this.quizOf.map(
      (quiz, item) => this.draw.easiness[item] - centre - this.quizEasiness[quiz],
    );
    const precision = CREEP_SPREAD ** -2 + dot(ages, ages) / spread ** 2;
    const proposed = randomNormal.source(this.random)(
      dot(ages, offsets) / spread ** 2 / precision,
      precision ** -0.5,
    )();
    if (proposed > 0) this.draw.creep = proposed;
  }

  /** Gives the item less its quiz's easiness and its ladder's gap, which is how the family knows it. */
  private drawItem(item: number): Item {
    const { draw, paths, family } = this;
    const { byItem, origins, right, wrong } = paths.evidence;
    const counts = { right: CREDITS.map(() => 0), wrong: CREDITS.map(() => 0) };
    for (const at of byItem[item]) {
      const credit = paths.creditAt(item, origins[at]);
      counts.right[credit] += right[at];
      counts.wrong[credit] += wrong[at];
    }
    const [easier, wider] = [
      this.quizEasiness[this.quizOf[item]] + this.creptBy(item),
      firstLogGap(paths.rungs) - LOG_GAP.centre,
    ];
    const drawn = drawQuality(
      this.random,
      {
        skills: paths.course.itemSkills[item],
        easiness: draw.easiness[item],
        logGap: draw.logGap[item],
        credits: CREDITS,
      },
      counts,
      {
        easiness: { ...family.easiness, centre: family.easiness.centre + easier },
        logGap: { ...family.logGap, centre: family.logGap.centre + wider },
      },
      2,
    );
    [draw.easiness[item], draw.logGap[item]] = [drawn.easiness, drawn.logGap];
    return { ...drawn, easiness: drawn.easiness - easier, logGap: drawn.logGap - wider };
  }

  private drawConjunction(): void {
    const { draw, paths, shared } = this;
    const proposed = draw.conjunction + step(this.random, Math.min(0.3, 4 / Math.sqrt(shared.length)));
    if (Math.abs(proposed) > 1) return;
    let gain = logNormal(proposed, ...CONJUNCTION) - logNormal(draw.conjunction, ...CONJUNCTION);
    for (const at of shared) gain += paths.responseFit(at, proposed) - paths.responseFit(at);
    if (accepts(this.random, gain)) draw.conjunction = proposed;
  }

  private drawRater(): void {
    const { course, mastered, standing } = this.paths;
    const { falseMastered, falseNotMastered } = this.draw.rater;
    const [judged, wrong] = [
      [0, 0],
      [0, 0],
    ];
    for (const cell of this.judged) {
      const share =
        mastered[Math.floor(cell / course.spans.length) % course.skillCount][cell % course.spans.length][
          standing[cell]
        ];
      if (share === undefined) continue;
      const says = Number(course.labels[cell] === MASTERED);
      const asMaster = share * (says ? 1 - falseNotMastered : falseNotMastered);
      const asOther = (1 - share) * (says ? falseMastered : 1 - falseMastered);
      const is = Number(this.random() * (asMaster + asOther) < asMaster);
      judged[is]++;
      if (says !== is) wrong[is]++;
    }
    const rates = [0, 1].map((is) => drawRate(this.random, WRONG_LABEL, wrong[is], judged[is]));
    // "Mastered" is never evidence against mastery.
    if (rates[0] + rates[1] < 1)
      this.draw.rater = { wrongProfile: 0, falseMastered: rates[0], falseNotMastered: rates[1] };
  }
}
